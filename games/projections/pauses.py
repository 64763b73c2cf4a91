"""Why a game is paused, and what one viewer can still do in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.utils import timezone

from games.models import Game, OpenRound, Seat
from games.projections.seats import public_seats
from games.values.clocks import Pause

Answer = Literal["you", "your_plan", "after_your_holiday"]


@dataclass(frozen=True, slots=True)
class Paused:
    reason: str
    until: datetime | None
    on_holiday: tuple[str, ...] = ()
    """The names of those whose holiday it waits for."""
    answer: Answer | None = None
    """Who can answer the viewer's turn in the pause. It reveals their plan, so only they see it."""

    @classmethod
    def of(
        cls, game: Game, rounds: Iterable[OpenRound], seats: Iterable[Seat], mine: Seat | None
    ) -> "Paused | None":
        if game.paused != Pause.HOLIDAY:
            return cls(game.paused, game.pause_ends_at) if game.paused else None
        shown = public_seats(game, seats, None)
        names = tuple(shown[seat.number].name for seat in seats if seat.on_holiday)
        return cls(game.paused, game.pause_ends_at, names, _answer(game, rounds, mine))


def _answer(game: Game, rounds: Iterable[OpenRound], mine: Seat | None) -> Answer | None:
    my_turns = [each for each in rounds if mine and each.turn == mine.number]
    if mine is None or not my_turns or mine.away:
        return None
    if all(each.plan_at for each in my_turns):
        return "your_plan"
    return "after_your_holiday" if mine.holiday_end(game, timezone.now()) else "you"
