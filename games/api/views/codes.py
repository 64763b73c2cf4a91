"""A table's five-letter code."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.rooms.codes import ask_for_code
from games.api.serializers.common import Output
from games.api.views.base import OpenRoute, Route, shown
from games.plumbing import limits
from games.projections.access import check_visible
from games.projections.codes import look_up


class RoomCode(Output):
    code = s.CharField()
    expires_at = s.DateTimeField()


class FoundByCode(Output):
    game = s.CharField()
    invite = s.CharField()


class TablesCode(Route):
    @extend_schema(request=None, responses={201: RoomCode})
    def post(self, request: Request, id: str) -> Response:
        """Gives the code an hour from now, making one if need be. Host only, while waiting."""
        check_visible(id, self.player)
        self.refuse_broken_body()
        return Response(shown(RoomCode, ask_for_code(game_id=id, host=self.player)), 201)


class ByCode(OpenRoute):
    @extend_schema(responses=FoundByCode)
    def get(self, request: Request, code: str) -> Response:
        """The table that a code leads to, in any letter case."""
        return Response(shown(FoundByCode, look_up(code, address=limits.ip_of(request))))
