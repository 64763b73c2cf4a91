"""The waiting room."""

from typing import Any

from games.choices import TERMS_OF_PLAY, Status, TableEvent
from games.engine.rules import MIN_PLAYERS
from games.projections.events import events_after
from games.projections.game import GameView
from games.projections.tally import tally


def room_context(game: GameView) -> dict[str, Any]:
    numbers = "".join(str(seat.seat) for seat in game.seats)
    absent = [seat for seat in game.seats if seat.away]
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
        if event.type == TableEvent.JOINED and event.details["player"] == me:
            break
        if TERMS_OF_PLAY.intersection(event.details.get("changed", ())):
            return True
    return False


def _moved_up(order: str, seat: int) -> str | None:
    return order[: seat - 1] + order[seat] + order[seat - 1] + order[seat + 1 :] if seat else None
