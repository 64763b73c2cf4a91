from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.schema import INVITE
from games.api.serializers import record_shapes
from games.api.views.base import Route, shown
from games.http.cards import result_card
from games.http.lanes import Lane, in_lane
from games.projections.export import game_as_data, game_as_text
from games.projections.finale import finale
from games.projections.tally import tally
from games.values.refusals import Code, RefusedError


class Tally(Route):
    @extend_schema(parameters=[INVITE], responses=record_shapes.Tally)
    def get(self, request: Request, id: str) -> Response:
        """Wins over this game, those that led to it, and its rematches."""
        return Response(shown(record_shapes.Tally, tally(self.game(id))))


class Result(Route):
    @extend_schema(parameters=[INVITE], responses=record_shapes.Result)
    def get(self, request: Request, id: str) -> Response:
        """A finished game summed up: its podium, its dice and a few facts."""
        game = self.game(id)
        if (found := finale(game)) is None:
            raise RefusedError(Code.WRONG_STATUS, _("This game has no winner yet."))
        parts = {"places": found.places, "dice": found.dice, "matchsticks": found.matchsticks}
        more = {"facts": found.facts, "ratings": found.ratings, "card": result_card(game, found)}
        return Response(shown(record_shapes.Result, parts | more))


@in_lane(Lane.HEAVY)
class Export(Route):
    @extend_schema(parameters=[INVITE], responses=record_shapes.Export)
    def get(self, request: Request, id: str) -> Response:
        """The game's public record so far, with the cups of every revealed round."""
        return Response(game_as_data(self.game(id)))


@in_lane(Lane.HEAVY)
class TextExport(Route):
    @extend_schema(parameters=[INVITE], responses={(200, "text/plain"): str})
    def get(self, request: Request, id: str) -> HttpResponse:
        """The same record as text to read, in your language."""
        return HttpResponse(game_as_text(self.game(id)), content_type="text/plain; charset=utf-8")
