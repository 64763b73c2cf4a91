from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.clubs import seasons
from games.api.serializers import club_shapes
from games.api.views.base import shown
from games.api.views.clubs import CLUB_INVITE, ClubRoute
from games.http.lanes import Lane, in_lane
from games.projections.access import is_watch_key
from games.projections.seasons import view_season


def _season(club_id: str, number: int) -> Any:
    return shown(club_shapes.Season, view_season(club_id, number))


@in_lane(Lane.HEAVY)
class Seasons(ClubRoute):
    @extend_schema(request=club_shapes.SeasonRequest, responses={201: club_shapes.Season})
    def post(self, request: Request, id: str) -> Response:
        """Starts a season, at once or on its `weekday`. With no terms, the pace is `one_week`."""
        self.admit(id)
        asked = self.body(club_shapes.SeasonRequest)
        number = seasons.start_season(club_id=id, organiser=self.player, **asked)
        return Response(_season(id, number), 201, headers={"Location": f"{request.path}{number}/"})


class OneSeason(ClubRoute):
    @extend_schema(parameters=[CLUB_INVITE], responses=club_shapes.Season)
    def get(self, request: Request, id: str, number: int) -> Response:
        """A season's tables and standings. The club's `watch_key` will do as `invite`."""
        if not is_watch_key(id, request.query_params.get("invite", "")):
            self.admit(id)
        return Response(_season(id, number))

    @extend_schema(request=club_shapes.RenewalRequest, responses=club_shapes.Season)
    def patch(self, request: Request, id: str, number: int) -> Response:
        """Says whether the next season starts by itself. Organisers only."""
        self.admit(id)
        asked = self.body(club_shapes.RenewalRequest)
        seasons.set_renewal(club_id=id, organiser=self.player, number=number, **asked)
        return Response(_season(id, number))


class Cancel(ClubRoute):
    @extend_schema(request=None, responses=club_shapes.Season)
    def post(self, request: Request, id: str, number: int) -> Response:
        """Ends a season with no champion. Its games go on but earn no points. Organisers only."""
        self.refuse_broken_body()
        seasons.cancel_season(club_id=id, organiser=self.player, number=number)
        return Response(_season(id, number))
