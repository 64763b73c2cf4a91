"""Giving a waiting room its code, and keeping that alive while the room is on a screen."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.accounts.models import Player
from games.actions.rooms import seating
from games.actions.table import Table
from games.projections.codes import code_of
from games.values import room_codes
from games.values.room_codes import RoomCode
from games.values.tables import Status


@transaction.atomic
def ask_for_code(*, game_id: str, host: Player) -> RoomCode:
    return _renewed(seating.lock_waiting_room(game_id, host))


def keep_code(game_id: str) -> RoomCode | None:
    """The code to show to someone who holds the invite. Most looks at it write nothing."""
    code = code_of(game_id)
    if code and code.expires_at - timezone.now() > room_codes.LIFE / 2:
        return code
    with transaction.atomic():
        table = Table.lock(game_id)
        return _renewed(table) if table.game.status == Status.WAITING else code


def _renewed(table: Table) -> RoomCode:
    """A code that is alive keeps its letters, since someone may be typing them."""
    game, code = table.game, code_of(table.game.pk)
    game.code_expires_at = table.now + room_codes.LIFE
    while True:
        game.code = code.code if code else room_codes.new_code()
        # Another table may hold these letters.
        with suppress(IntegrityError), transaction.atomic():
            game.save(update_fields=["code", "code_expires_at"])
            return RoomCode(game.code, game.code_expires_at)
