"""Finding somebody to play: whoever is waiting, or a chosen player."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.people.protection import player_by_id
from games.actions.rooms.challenges import challenge
from games.actions.rooms.seeks import play_someone
from games.api.schema import IDEMPOTENCY_KEY
from games.api.serializers import requests
from games.api.serializers.common import Output
from games.api.serializers.games import Game
from games.api.views.base import Route, shown
from games.projections.pairing import who_is_around


class Around(Output):
    at_tables = s.IntegerField(help_text="Others who are looking at a table now, up to 100.")
    this_week = s.IntegerField(help_text="Others who came in the last seven days, up to 100.")


class PlaySomeone(Route):
    @extend_schema(responses=Around)
    def get(self, request: Request) -> Response:
        """Whether anyone else is around. A person is told of people, and a program of programs."""
        return Response(shown(Around, who_is_around(self.player)))

    @extend_schema(request=requests.SeekRequest, responses={200: Game, 201: Game})
    def post(self, request: Request) -> Response:
        """Starts a game with someone who waits at this pace, or else (201) makes you wait.

        A repeat gives the same table. To keep waiting for a live game, repeat it every 20 seconds.
        """
        game, is_new = play_someone(player=self.player, **self.body(requests.SeekRequest))
        return Response(shown(Game, game), 201 if is_new else 200)


class Challenge(Route):
    @extend_schema(
        parameters=[IDEMPOTENCY_KEY], request=requests.SettingsRequest, responses={201: Game}
    )
    def post(self, request: Request, player: str) -> Response:
        """Makes a game of two, and keeps them a seat. They accept by `join/`, or else `resign/`."""
        rival, settings = player_by_id(player), self.body(requests.SettingsRequest)
        game = challenge(
            challenger=self.player, rival=rival, settings=settings, key=self.idempotency_key()
        )
        return Response(shown(Game, game), 201)
