"""Profiles, the leaderboard and the coach."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.play.coaching import study
from games.api.schema import INVITE
from games.api.serializers import profile_shapes, requests
from games.api.serializers.common import page_of
from games.api.views.base import Route, shown, whole_list
from games.http.lanes import Lane, in_lane
from games.projections import profiles
from games.projections.coaching import coaching


class Profile(Route):
    @extend_schema(responses=profile_shapes.Profile)
    def get(self, request: Request, player: str) -> Response:
        """A player's rating and record, from finished games only."""
        return Response(shown(profile_shapes.Profile, profiles.profile(player, self.player)))


class Leaderboard(Route):
    @extend_schema(
        parameters=[requests.LeaderboardQuery],
        responses=page_of("Leader", profile_shapes.Leader(many=True)),
    )
    def get(self, request: Request) -> Response:
        """The hundred highest ratings."""
        programs = self.query(requests.LeaderboardQuery)["of"] == "programs"
        return whole_list(profile_shapes.Leader, profiles.leaders(programs=programs))


@in_lane(Lane.HEAVY)
class Coach(Route):
    @extend_schema(parameters=[INVITE], responses=profile_shapes.Coaching)
    def get(self, request: Request, id: str) -> Response:
        """The expert's view of every move, once the game has finished."""
        study(game := self.game(id))
        return Response(shown(profile_shapes.Coaching, coaching(game)))
