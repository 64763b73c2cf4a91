"""From a table to its code, and from a code to its invite."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game
from games.plumbing import limits
from games.values import room_codes
from games.values.refusals import Code, RefusedError
from games.values.room_codes import RoomCode

_THE_WHOLE_SITE = "all"


@dataclass(frozen=True, slots=True)
class Found:
    game: str
    invite: str


def code_of(game_id: str) -> RoomCode | None:
    row = _with_a_code().filter(pk=game_id).values_list("code", "code_expires_at").first()
    return RoomCode(row[0], row[1]) if row and row[0] and row[1] else None


def look_up(typed: str, *, address: str) -> Found:
    """Once the wrong guesses are spent a right code is refused too, or guessing would go on."""
    code = room_codes.as_typed(typed)
    _require_well_formed(code)
    guessers = {limits.WRONG_ROOM_CODES: address, limits.ALL_WRONG_ROOM_CODES: _THE_WHOLE_SITE}
    for limit, who in guessers.items():
        limit.refuse_if_spent(who)
    if row := _with_a_code().filter(code=code).values_list("pk", "invite").first():
        return Found(*row)
    for limit, who in guessers.items():
        limit.spend(who)
    detail = _("No table has the code %(code)s. Check it against the host's screen.")
    raise RefusedError(Code.NOT_FOUND, detail % {"code": code})


def _require_well_formed(code: str) -> None:
    if len(code) != room_codes.LENGTH:
        raise RefusedError(Code.NOT_FOUND, _("A table's code has five letters."))
    if stray := next((each for each in code if each not in room_codes.LETTERS), None):
        detail = _("No code has “%(letter)s” in it. Check it against the host's screen.")
        raise RefusedError(Code.NOT_FOUND, detail % {"letter": stray})


def _with_a_code() -> QuerySet[Game]:
    return Game.objects.filter(code_expires_at__gt=timezone.now())
