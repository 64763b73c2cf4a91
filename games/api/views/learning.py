"""Ways to learn the game: the guided round, the ladder of bots and the odds."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.rooms.practice import start_practice
from games.api.schema import IDEMPOTENCY_KEY
from games.api.serializers.common import Output, integers, page_of
from games.api.serializers.games import Chances, Game
from games.api.serializers.profile_shapes import Rung
from games.api.serializers.requests import BotRequest, LessonQuery, OddsQuery
from games.api.views.base import OpenRoute, Route, shown, whole_list
from games.engine import odds
from games.engine.moves import code_of
from games.projections.ladder import ladder_of
from games.projections.lesson import view_lesson


class GuidedRound(Output):
    cups = s.ListField(child=integers(), help_text="Yours, and the bot's once they are lifted.")
    bids = s.ListField(child=s.CharField(), help_text="Yours first, each such as `3x4`.")
    sentences = s.ListField(child=s.CharField(), help_text="To show one at a time.")
    choices = s.ListField(child=s.CharField(), help_text="Add one to `said`. None at the end.")


class Lesson(OpenRoute):
    @extend_schema(parameters=[LessonQuery], responses=GuidedRound)
    def get(self, request: Request) -> Response:
        """One round that teaches the game. Its cups are fixed, and nothing is stored."""
        found = view_lesson(self.query(LessonQuery)["said"])
        told = {"cups": found.cups, "sentences": found.sentences, "choices": list(found.choices)}
        return Response(told | {"bids": list(map(code_of, found.bids))})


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


class Odds(OpenRoute):
    @extend_schema(parameters=[OddsQuery], responses=Chances)
    def get(self, request: Request) -> Response:
        """The chances that `need` of `unseen` dice match a face."""
        asked = self.query(OddsQuery)
        return Response({"at_least": odds.at_least(**asked), "exactly": odds.exactly(**asked)})
