"""A player's language, time zone and other choices, and the requests that follow them."""

from collections.abc import Callable
from contextlib import suppress
from datetime import time
from functools import cache
from typing import Any
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games import quiet_hours
from games.accounts.models import FaceNames, Player
from games.accounts.sessions import current_player
from games.moderation.standing import require_may_speak
from games.wording import voice

ZONE_COOKIE = "dudo_zone"
"""Set by app.js from the phone's own zone."""


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def voice_of(player: Player) -> voice.Voice:
    return voice.Voice(
        player.language, _zone(player.time_zone), player.face_names == FaceNames.TRADITIONAL
    )


def check_quiet_hours(begin: time, end: time) -> None:
    if quiet_hours.length(begin, end) > quiet_hours.LONGEST:
        raise ValidationError(_("Quiet hours can last ten hours at most."))


def change(player: Player, **chosen: Any) -> None:
    if "name" in chosen:
        require_may_speak(player)
        chosen["name_is_chosen"] = True
    for field, value in chosen.items():
        setattr(player, field, value)
    player.save(update_fields=list(chosen))


def follow_preferences(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        phones_zone = _zone(unquote(request.COOKIES.get(ZONE_COOKIE, "")))
        voice.adopt(voice.Voice(zone=phones_zone))
        # With the database down, the view is left to meet that and answer for it.
        with suppress(DatabaseError, InterfaceError):
            if player := current_player(request):
                if phones_zone and not player.time_zone:
                    change(player, time_zone=phones_zone.key)
                voice.adopt(voice_of(player))
        return get_response(request)

    return middleware


def _zone(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name and name in zone_names() else None
