"""Server-sent events. They say what to read again, and hold nothing of the game."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from games.api.schema import INVITE
from games.api.views.base import Route
from games.http import streams

STREAM = {(200, streams.MEDIA_TYPE): str}


class GameStream(Route):
    @extend_schema(parameters=[INVITE], responses=STREAM)
    def get(self, request: Request, id: str) -> HttpResponse:
        """Sends `ready`, then `game` when this game changes and, if you are seated, `chat`."""
        return streams.game_stream(request, id, seated=self.game(id).you is not None)


class MyStream(Route):
    @extend_schema(responses=STREAM)
    def get(self, request: Request) -> HttpResponse:
        """Sends `ready`, then `game`, `chat`, `plan` and `notice` for all of your tables."""
        return streams.player_stream(request, self.player)
