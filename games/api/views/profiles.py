"""Profiles, the leaderboard and the coach."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.play.coaching import study
from games.api.schema import INVITE
from games.api.serializers import profiles as shapes
from games.api.serializers.common import page_of
from games.api.views.base import Route, shown, whole_list
from games.http.lanes import Lane, in_lane
from games.projections import profiles
from games.projections.coaching import coaching


class Profile(Route):
    @extend_schema(responses=shapes.Profile)
    def get(self, request: Request, player: str) -> Response:
        """A player's rating and record, from finished games only."""
        return Response(shown(shapes.Profile, profiles.profile(player, self.player)))


class Leaderboard(Route):
    @extend_schema(responses=page_of("Leader", shapes.Leader(many=True)))
    def get(self, request: Request) -> Response:
        """The hundred highest ratings."""
        return whole_list(shapes.Leader, profiles.leaders())


@in_lane(Lane.HEAVY)
class Coach(Route):
    @extend_schema(parameters=[INVITE], responses=shapes.Coaching)
    def get(self, request: Request, id: str) -> Response:
        """The expert's view of every move, once the game has finished."""
        study(game := self.game(id))
        return Response(shown(shapes.Coaching, coaching(game)))
