"""A family plays by correspondence, on the real engine and plans.

Time is counted in days. Each person skips one day in seven, and on the others looks once or twice,
at moments drawn from 16 waking hours, whatever notices they get. At a look they make any move that
is theirs, as the stand-in would, and may then take the normal plan. Plans answer at once.
Time-outs, the bell and being away follow the site's rules. A turn's clock skips the night.
"""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random

from benchmarks.families.plans import answer_in_style
from games.bots.levels import STAND_IN, STRATEGIES
from games.engine import play
from games.engine.deal import dealer_from
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.state import SeatView

AWAKE, SKIPS = 2 / 3, 1 / 7


@dataclass(frozen=True)
class Family:
    rules: Rules
    players: int
    bell: bool = False
    turn: float = 1
    """Without a bell, the waking days that a turn may last, in days of 24 hours."""
    planning: float = 1
    """The share of looks that leave a plan."""
    skips: float = SKIPS
    first_never_skips: bool = False
    heeding: float = 0
    """The share of the bell's reminders that bring one more look, except on a skipped day."""


@dataclass
class Outcome:
    days: float = 0
    rounds: int = 0
    moves: list[int] = field(default_factory=list)
    stood_in: list[int] = field(default_factory=list)


class _Game:
    def __init__(self, family: Family, seed: int) -> None:
        self.family, self.chance = family, Random(seed)
        self.dealer, players = dealer_from(self.chance), family.players
        opener = self.chance.randrange(players)
        self.state = play.start(
            family.rules, players=players, opener=opener, dealer=self.dealer
        ).state
        self.now = self.chance.random() * AWAKE
        self.deadline = self._next_deadline()
        self.planned: set[int] = set()
        self.away: set[int] = set()
        self.skipped: set[tuple[int, int]] = set()
        self.reminded_in = 0
        self.missed = [0] * players
        self.missed_round = [-1] * players
        self.outcome = Outcome(-self.now, 0, [0] * players, [0] * players)

    def play(self) -> Outcome:
        for when, seat in heapq.merge(*map(self._looks_of, range(self.family.players))):
            self._run_the_clock(until=when)
            if self.is_on and when >= self.now and self.state.position.dice[seat]:
                self._look(when, seat)
            if not self.is_on:
                break
        self.outcome.days += self.now
        self.outcome.rounds = self.state.position.round
        return self.outcome

    @property
    def is_on(self) -> bool:
        return not self.state.position.is_over

    def _run_the_clock(self, until: float) -> None:
        while self.is_on and self._clock_runs():
            if (reminder := self._reminder()) <= min(until, self.deadline):
                self._remind(reminder)
            elif self.deadline <= until:
                self.now = max(self.now, self.deadline)
                (self._ring if self.family.bell else self._time_out)()
                self._go_on()
            else:
                return

    def _reminder(self) -> float:
        """Returns when the bell's reminder arrives: at half time, or on the morning after."""
        if not self.family.heeding or self.reminded_in == self.state.position.round:
            return math.inf
        half = self.deadline - 1 / 2
        return half if half % 1 < AWAKE else math.ceil(half)

    def _remind(self, when: float) -> None:
        position = self.state.position
        self.reminded_in = position.round
        for seat in sorted(set(position.seats_in) - self._took_part()):
            heeds = self.chance.random() < self.family.heeding
            if heeds and (seat, int(when)) not in self.skipped and self.is_on:
                self._look(when, seat)

    def _took_part(self) -> set[int]:
        return self.planned | self.away | {bid.seat for bid in self.state.position.bids}

    def _looks_of(self, seat: int) -> Iterator[tuple[float, int]]:
        skips = 0 if seat == 0 and self.family.first_never_skips else self.family.skips
        for day in count():
            if self.chance.random() < skips:
                self.skipped.add((seat, day))
            else:
                moments = [self.chance.random() for _ in range(self.chance.choice((1, 2)))]
                yield from ((day + moment * AWAKE, seat) for moment in sorted(moments))

    def _somebody_is_here(self) -> bool:
        return not self.away.issuperset(self.state.position.seats_in)

    def _clock_runs(self) -> bool:
        return self.family.bell or self._somebody_is_here()

    def _look(self, when: float, seat: int) -> None:
        was_stopped, self.now = not self._clock_runs(), when
        self.away.discard(seat)
        if was_stopped:
            self.deadline = self._next_deadline()
        will_plan, looked_in = self.chance.random() < self.family.planning, None
        # A player stays at the table for as long as their own moves start new rounds.
        while self.is_on and looked_in != (looked_in := self.state.position.round):
            self._go_on(looking=seat)
            if will_plan and looked_in == self.state.position.round:
                self.planned.add(seat)

    def _go_on(self, looking: int | None = None) -> None:
        while self.is_on:
            seat = self.state.position.mover
            if seat in self.away and self._somebody_is_here():
                self._stand_in(seat)
            elif move := self._planned_move(seat):
                self._move(seat, move)
            elif seat == looking:
                self._move(seat, self._choice(seat))
            else:
                return

    def _time_out(self) -> None:
        seat = self.state.position.mover
        self.missed[seat] += 1
        if self.missed[seat] >= 2:
            self.away.add(seat)
        self._stand_in(seat)

    def _ring(self) -> None:
        position, took_part = self.state.position, self._took_part()
        while self.is_on and self.state.position.round == position.round:
            seat = self.state.position.mover
            if move := self._planned_move(seat):
                self._move(seat, move)
                continue
            if seat not in took_part:
                took_part.add(seat)
                is_the_second = self.missed_round[seat] == position.round - 1
                self.missed_round[seat] = -1 if is_the_second else position.round
                if is_the_second:
                    self.away.add(seat)
            self._stand_in(seat)

    def _view(self, seat: int) -> SeatView:
        return SeatView(self.state.position, seat, self.state.deal.cups[seat])

    def _choice(self, seat: int) -> Move:
        return STRATEGIES[STAND_IN](self._view(seat), self.chance)

    def _planned_move(self, seat: int) -> Move | None:
        return answer_in_style("normal", self._view(seat)) if seat in self.planned else None

    def _stand_in(self, seat: int) -> None:
        missed = self.missed[seat]
        self.outcome.stood_in[seat] += 1
        self._move(seat, self._choice(seat))
        self.missed[seat] = missed

    def _move(self, seat: int, move: Move) -> None:
        round_before = self.state.position.round
        self.state = play.play(self.state, seat, move, self.dealer).state
        self.outcome.moves[seat] += 1
        self.missed[seat] = 0
        is_a_new_round = self.state.position.round != round_before
        if is_a_new_round:
            self.planned = set()
        if is_a_new_round or not self.family.bell:
            self.deadline = self._next_deadline()

    def _next_deadline(self) -> float:
        if self.family.bell:
            return self.now + 1
        day = math.floor(self.now)
        days, into = divmod(min(self.now - day, AWAKE) + self.family.turn, AWAKE)
        return day + days + into


def simulate(family: Family, games: int) -> list[Outcome]:
    return [_Game(family, seed).play() for seed in range(games)]
