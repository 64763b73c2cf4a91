"""The language and the time zone in which a player is spoken to."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from games.accounts.models import FaceNames, Player
from games.wording import voice


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def voice_of(player: Player) -> voice.Voice:
    return voice.Voice(
        player.language, zone_named(player.time_zone), player.face_names == FaceNames.TRADITIONAL
    )


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name and name in zone_names() else None
