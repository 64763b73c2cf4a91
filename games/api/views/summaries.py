"""The summary of a table or a club that a player can forward to a chat."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers.common import Output
from games.api.views.base import Route, shown
from games.plumbing import links
from games.projections import daily
from games.projections.access import no_seat
from games.projections.clubs import visible_club
from games.projections.game import view_game


class Summary(Output):
    text = s.CharField(help_text="Who is waited for and what happened, in your language.")
    link = s.CharField()


class OfTable(Route):
    @extend_schema(responses=Summary)
    def get(self, request: Request, id: str) -> Response:
        """Today's summary of a table at which you sit. Its link carries the invite."""
        if (game := view_game(id, self.player)).you is None:
            raise no_seat()
        return _answer(request, daily.of_table(game, f"?invite={game.invite}"))


class OfClub(Route):
    @extend_schema(responses=Summary)
    def get(self, request: Request, id: str) -> Response:
        """Today's summary of your club."""
        return _answer(request, daily.of_club(visible_club(id, self.player).pk))


def _answer(request: Request, summary: daily.Summary) -> Response:
    link = links.absolute(summary.path, request)
    return Response(shown(Summary, {"text": summary.text, "link": link}))
