"""Answers each request in its player's language and time zone."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse

from games.accounts.voices import voice_of, zone_named
from games.actions.people import preferences
from games.http.sessions import current_player
from games.wording import voice

ZONE_COOKIE = "dudo_zone"
"""Set by app.js from the phone's own zone."""


def follow_preferences(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        phones_zone = zone_named(unquote(request.COOKIES.get(ZONE_COOKIE, "")))
        voice.adopt(voice.Voice(zone=phones_zone))
        # If the database is down, the view will hit the error and report it.
        with suppress(DatabaseError, InterfaceError):
            if player := current_player(request):
                if phones_zone and not player.time_zone:
                    preferences.guess_time_zone(player, phones_zone.key)
                voice.adopt(voice_of(player))
        return get_response(request)

    return middleware
