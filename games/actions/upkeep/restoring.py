"""After a restore the players may know the dice in play, so every open round is dealt afresh."""

import logging
from dataclasses import dataclass

from django.db import InterfaceError, OperationalError, transaction

from games.actions.table import Table
from games.actions.upkeep import integrity
from games.models import Game
from games.values.clocks import Pause
from games.values.tables import Status

logger = logging.getLogger(__name__)

# The least leap exceeds any game's moves. The cap keeps a wrong date from overflowing `version`.
LEAST_LEAP, MOST_LEAP = 100_000, 100_000_000


@dataclass(frozen=True, slots=True)
class Redealt:
    games: int
    damaged: list[str]
    """The games that could be neither dealt nor repaired."""


@transaction.atomic
def deal_afresh() -> Redealt:
    """Runs in one transaction, so that running it again after a crash voids no round twice."""
    playing = list(
        Game.objects.filter(status=Status.PLAYING).order_by("pk").values_list("pk", flat=True)
    )
    damaged = []
    for game_id in playing:
        try:
            _deal_again(game_id)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("A damaged game was not dealt afresh", extra={"game": game_id})
            damaged.append(game_id)
    return Redealt(len(playing) - len(damaged), damaged)


@transaction.atomic
def _deal_again(game_id: str) -> None:
    # Repair first: dealing from a damaged position would write the damage into the events.
    if integrity.fault_in(game_id):
        integrity.repair(game_id)
    table = Table.lock(game_id)
    game = table.game
    _outdate_open_pages(table)
    if game.paused == Pause.ASLEEP:
        # Someone may have come back since the backup, so the wait until closing starts again.
        game.timing = game.timing.with_pause(Pause.ASLEEP, table.now)
    table.take(*table.board().voiding(table.dealer))
    table.save()


def _outdate_open_pages(table: Table) -> None:
    """Raises the version and the edition past any that pages saw after the backup was made.

    The leap grows with time, so a second restore of one backup also passes the first's versions.
    """
    idle_seconds = max(0, int((table.now - table.game.updated_at).total_seconds()))
    leap = min(LEAST_LEAP + idle_seconds, MOST_LEAP)
    table.game.version += leap
    table.game.edition += leap
