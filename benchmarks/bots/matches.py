"""Seeded games between strategies, through the real engine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from random import Random

from games.bots.levels import Strategy
from games.engine import play
from games.engine.deal import Dealer, dealer_from
from games.engine.rules import Rules
from games.engine.state import Position, SeatView, State

Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Score:
    wins: int
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        games = self.games + Z_95**2
        middle = (self.wins + Z_95**2 / 2) / games
        margin = Z_95 * sqrt(self.wins * (1 - self.share) + Z_95**2 / 4) / games
        return middle - margin, middle + margin

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.share:.1%} ({low:.1%} to {high:.1%}, {self.games} games)"


def finish(state: State, seats: Sequence[Strategy], dealer: Dealer, chance: Random) -> Position:
    """Plays on until the game ends or, if it was dealt all at once, until this round does."""
    while (seat := state.position.turn) is not None:
        move = seats[seat](SeatView(state.position, seat, state.deal.cups[seat]), chance)
        state = play.play(state, seat, move, dealer).state
    return state.position


def play_game(rules: Rules, seats: Sequence[Strategy], seed: str) -> Position:
    """Seat 0 opens. The dice have their own generator, which no strategy gets to see."""
    dealer, chance = dealer_from(Random(f"dice {seed}")), Random(f"moves {seed}")
    dealt = play.start(rules, players=len(seats), opener=0, dealer=dealer).in_play
    position = dealt[0].position
    for state in dealt:
        scored = replace(state, position=state.position.with_score(position.score))
        position = finish(scored, seats, dealer, chance)
    return position


def match(
    hero: Strategy, rivals: Sequence[Strategy], rules: Rules, games: Iterable[int], seed: str
) -> Score:
    """How often `hero` wins outright, moving one seat along with each game."""
    results = []
    for game in games:
        seat = game % (len(rivals) + 1)
        seats = [*rivals[:seat], hero, *rivals[seat:]]
        results.append(play_game(rules, seats, f"{seed} {game}").winner == seat)
    return Score(sum(results), len(results))
