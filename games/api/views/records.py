from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.schema import INVITE
from games.api.serializers import records as shapes
from games.api.views.base import Route, shown
from games.projections.export import game_as_data, game_as_text
from games.projections.tally import tally


class Tally(Route):
    @extend_schema(parameters=[INVITE], responses=shapes.Tally)
    def get(self, request: Request, id: str) -> Response:
        """Wins over this game, those that led to it, and its rematches."""
        return Response(shown(shapes.Tally, tally(self.game(id))))


class Export(Route):
    @extend_schema(parameters=[INVITE], responses=shapes.Export)
    def get(self, request: Request, id: str) -> Response:
        """The game's public record so far, with the cups of every revealed round."""
        return Response(game_as_data(self.game(id)))


class TextExport(Route):
    @extend_schema(parameters=[INVITE], responses={(200, "text/plain"): str})
    def get(self, request: Request, id: str) -> HttpResponse:
        """The same record as text to read, in your language."""
        return HttpResponse(game_as_text(self.game(id)), content_type="text/plain; charset=utf-8")
