"""The ladder of bots."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.rooms.practice import start_practice
from games.api.schema import IDEMPOTENCY_KEY
from games.api.serializers.common import page_of
from games.api.serializers.games import Game
from games.api.serializers.profile_shapes import Rung
from games.api.serializers.requests import BotRequest
from games.api.views.base import Route, shown, whole_list
from games.projections.ladder import ladder_of


class Ladder(Route):
    @extend_schema(responses=page_of("Rung", Rung(many=True)))
    def get(self, request: Request) -> Response:
        """The bots from the lowest up, with your record against each."""
        return whole_list(Rung, ladder_of(self.player))

    @extend_schema(parameters=[IDEMPOTENCY_KEY], request=BotRequest, responses={201: Game})
    def post(self, request: Request) -> Response:
        """Starts a game against one bot, with no clock. You open."""
        level, key = self.body(BotRequest)["level"], self.idempotency_key()
        game = start_practice(player=self.player, key=key, against=level)
        return Response(shown(Game, game), 201)
