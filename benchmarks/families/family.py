"""A family plays by correspondence, on the real engine and plans.

Time is counted in days. Each person skips one day in seven, and on the others looks once or twice,
at moments drawn from 16 waking hours, whatever notices they get. At a look they make any move that
is theirs, and may then take the normal plan. Plans answer at once. Every other move, the
stand-in's too, is chosen as the `normal` bot would.
Time-outs, the bell and being away follow the site's rules. A turn's clock skips the night.
"""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random

from benchmarks.families.plans import answer_in_style
from games.bots import honest
from games.engine import play
from games.engine.board import Board
from games.engine.deal import dealer_from
from games.engine.moves import Call, Move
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
    game_bell: float = math.inf
    """The days after which a bell ends a game that is dealt all at once."""


@dataclass
class Outcome:
    days: float = 0
    rounds: int = 0
    moves: list[int] = field(default_factory=list)
    stood_in: list[int] = field(default_factory=list)
    by_hand: int = 0
    calls: int = 0
    calls_by_hand: int = 0
    visits: int = 0
    visits_with_a_move: int = 0
    days_out: float = 0
    """How long the first player to go out sat idle."""


class _Game:
    def __init__(self, family: Family, seed: int) -> None:
        self.family, self.chance = family, Random(seed)
        self.dealer, players = dealer_from(self.chance), family.players
        opener = self.chance.randrange(players)
        self.board = Board.dealt_by(
            play.start(family.rules, players=players, opener=opener, dealer=self.dealer)
        )
        self.now = self.chance.random() * AWAKE
        self.game_bell = self.now + family.game_bell
        self.deadlines = dict.fromkeys(self.board.rounds, self._next_deadline())
        self.planned: set[tuple[int, int]] = set()
        self.away: set[int] = set()
        self.skipped: set[tuple[int, int]] = set()
        self.reminded_in = 0
        self.first_out_at = math.inf
        self.missed = [0] * players
        self.missed_at = [-math.inf] * players
        self.missed_round = [-1] * players
        self.outcome = Outcome(-self.now, 0, [0] * players, [0] * players)

    def play(self) -> Outcome:
        for when, seat in heapq.merge(*map(self._looks_of, range(self.family.players))):
            self._run_the_clock(until=when)
            if self.is_on and when >= self.now and self.board.score.dice[seat]:
                self._look(when, seat)
            if not self.is_on:
                break
        self.outcome.days += self.now
        self.outcome.rounds = self.board.score.dealt
        self.outcome.days_out = max(0, self.now - self.first_out_at)
        return self.outcome

    @property
    def is_on(self) -> bool:
        return bool(self.board.rounds)

    def _run_the_clock(self, until: float) -> None:
        while self.is_on:
            number = min(self.deadlines, key=self.deadlines.__getitem__)
            deadline = self.deadlines[number] if self._clock_runs() else math.inf
            if (reminder := self._reminder(number)) <= min(until, deadline):
                self._remind(number, reminder)
            elif self.game_bell <= min(until, deadline):
                self.now = self.game_bell
                for each in list(self.board.rounds):
                    self._ring(each)
            elif deadline <= until:
                self.now = max(self.now, deadline)
                (self._ring if self.family.bell else self._time_out)(number)
                self._go_on()
            else:
                return

    def _reminder(self, number: int) -> float:
        """Returns when the bell's reminder arrives: at half time, or on the morning after."""
        if not self.family.heeding or self.reminded_in == number:
            return math.inf
        half = self.deadlines[number] - 1 / 2
        return half if half % 1 < AWAKE else math.ceil(half)

    def _remind(self, number: int, when: float) -> None:
        self.reminded_in = number
        for seat in sorted(set(self.board.score.seats_in) - self._took_part(number)):
            heeds = self.chance.random() < self.family.heeding
            if heeds and (seat, int(when)) not in self.skipped and self.is_on:
                self._look(when, seat)

    def _took_part(self, number: int) -> set[int]:
        planners = {seat for seat, planned_for in self.planned if planned_for == number}
        return planners | self.away | {bid.seat for bid in self.board.rounds[number].position.bids}

    def _looks_of(self, seat: int) -> Iterator[tuple[float, int]]:
        skips = 0 if seat == 0 and self.family.first_never_skips else self.family.skips
        for day in count():
            if self.chance.random() < skips:
                self.skipped.add((seat, day))
            else:
                moments = [self.chance.random() for _ in range(self.chance.choice((1, 2)))]
                yield from ((day + moment * AWAKE, seat) for moment in sorted(moments))

    def _somebody_is_here(self) -> bool:
        return not self.away.issuperset(self.board.score.seats_in)

    def _clock_runs(self) -> bool:
        return self.family.bell or self._somebody_is_here()

    def _look(self, when: float, seat: int) -> None:
        was_stopped, self.now, by_hand = not self._clock_runs(), when, self.outcome.by_hand
        self.away.discard(seat)
        if was_stopped:
            self.deadlines = dict.fromkeys(self.deadlines, self._next_deadline())
        will_plan, looked_in = self.chance.random() < self.family.planning, None
        # A player stays at the table for as long as their own moves start new rounds.
        while self.is_on and looked_in != (looked_in := self.board.score.dealt):
            self._go_on(looking=seat)
            if will_plan and looked_in == self.board.score.dealt:
                self.planned |= {(seat, number) for number in self.board.rounds}
        self.outcome.visits += 1
        self.outcome.visits_with_a_move += self.outcome.by_hand > by_hand

    def _go_on(self, looking: int | None = None) -> None:
        while any(self._answer(number, looking) for number in self.board.rounds):
            pass

    def _answer(self, number: int, looking: int | None) -> bool:
        """Makes the round's next move, unless it has to wait for someone."""
        seat = self._mover(number)
        if seat in self.away and self._somebody_is_here():
            self._stand_in(number)
        elif move := self._planned_move(number):
            self._move(number, move)
        elif seat == looking:
            self._move(number, move := self._choice(number))
            self.outcome.by_hand += 1
            self.outcome.calls_by_hand += isinstance(move, Call)
        else:
            return False
        return True

    def _time_out(self, number: int) -> None:
        seat = self._mover(number)
        if not self.missed[seat] or self.now - self.missed_at[seat] >= self.family.turn:
            self.missed[seat], self.missed_at[seat] = self.missed[seat] + 1, self.now
        if self.missed[seat] >= 2:
            self.away.add(seat)
        self._stand_in(number)

    def _ring(self, number: int) -> None:
        took_part = self._took_part(number)
        while number in self.board.rounds:
            seat = self._mover(number)
            if move := self._planned_move(number):
                self._move(number, move)
                continue
            if seat not in took_part:
                took_part.add(seat)
                is_the_second = self.missed_round[seat] == number - 1
                self.missed_round[seat] = -1 if is_the_second else number
                if is_the_second:
                    self.away.add(seat)
            self._stand_in(number)

    def _mover(self, number: int) -> int:
        return self.board.rounds[number].position.mover

    def _view(self, number: int) -> SeatView:
        state, seat = self.board.state(number), self._mover(number)
        return SeatView(state.position, seat, state.deal.cups[seat])

    def _choice(self, number: int) -> Move:
        return honest.choose(self._view(number), self.chance)

    def _planned_move(self, number: int) -> Move | None:
        has_plan = (self._mover(number), number) in self.planned
        return answer_in_style("normal", self._view(number)) if has_plan else None

    def _stand_in(self, number: int) -> None:
        seat = self._mover(number)
        missed = self.missed[seat]
        self.outcome.stood_in[seat] += 1
        self._move(number, self._choice(number))
        self.missed[seat] = missed

    def _move(self, number: int, move: Move) -> None:
        seat = self._mover(number)
        step = play.play(self.board.state(number), seat, move, self.dealer)
        self.board = self.board.after(step)
        self.outcome.moves[seat] += 1
        self.outcome.calls += isinstance(move, Call)
        self.missed[seat] = 0
        if self.board.score.out:
            self.first_out_at = min(self.first_out_at, self.now)
        kept = {
            each: at for each, at in self.deadlines.items() if self.family.bell or each != number
        }
        fresh = self._next_deadline()
        self.deadlines = {each: kept.get(each, fresh) for each in self.board.rounds}

    def _next_deadline(self) -> float:
        if self.family.bell:
            return self.now + 1
        day = math.floor(self.now)
        days, into = divmod(min(self.now - day, AWAKE) + self.family.turn, AWAKE)
        return day + days + into


def simulate(family: Family, games: int) -> list[Outcome]:
    return [_Game(family, seed).play() for seed in range(games)]
