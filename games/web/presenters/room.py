from typing import Any

from games.engine.rules import MIN_PLAYERS
from games.projections.events import events_after
from games.projections.game import GameView
from games.projections.tally import tally
from games.values.events import Joined, SettingsChanged
from games.values.tables import TERMS_OF_PLAY, Status


def room_context(game: GameView) -> dict[str, Any]:
    numbers = "".join(str(seat.seat) for seat in game.seats)
    absent = game.yet_to_accept
    return {
        "me": game.seats[game.you.seat] if game.you else None,
        "seats": [(seat, _moved_up(numbers, seat.seat)) for seat in game.seats],
        "host": None if game.host is None else game.seats[game.host],
        "absent": absent,
        "can_start": len(game.seats) - len(absent) >= MIN_PLAYERS,
        "is_open": game.status == Status.WAITING,
        "rules_changed": _rules_changed_since_joining(game),
        "tally": tally(game),
    }


def _rules_changed_since_joining(game: GameView) -> bool:
    if game.you is None or game.is_mine_to_host:
        return False
    me = game.seats[game.you.seat].player
    for event in reversed(events_after(game.id)):
        told = event.told
        if isinstance(told, Joined) and told.player == me:
            break
        if isinstance(told, SettingsChanged) and TERMS_OF_PLAY.intersection(told.changed):
            return True
    return False


def _moved_up(order: str, seat: int) -> str | None:
    return order[: seat - 1] + order[seat] + order[seat - 1] + order[seat + 1 :] if seat else None
