"""Moves or erases a player's rows, as `games.projections.player_rows` lists them."""

from collections.abc import Iterable

from games.accounts.models import Player
from games.plumbing import batches
from games.projections.player_rows import PLAYER_ROWS, Erasure, Fate, Rows


def move(kinds: Iterable[Rows], guest: Player, into: Player) -> None:
    for rows in kinds:
        if rows.moves:
            batches.update(rows.of(guest).filter(rows.moves(guest, into)), **{rows.pointer: into})


def erase_for_deletion(kinds: Iterable[Rows], player: Player) -> None:
    for rows in kinds:
        _erase(rows, player, rows.at_deletion)


def erase_for_lock_out(player: Player) -> None:
    for rows in PLAYER_ROWS:
        _erase(rows, player, rows.at_lock_out)


def _erase(rows: Rows, player: Player, erasure: Erasure) -> None:
    match erasure:
        case Fate.KEEP:
            pass
        case Fate.DELETE:
            batches.delete(rows.of(player))
        case _:
            batches.update(rows.of(player), **erasure)
