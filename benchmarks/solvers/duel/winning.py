"""The chance of winning the game from the start of a round, which is what the solver plays for."""

import json
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from statistics import mean
from typing import Self

from benchmarks.rig.progress import progress
from benchmarks.solvers.duel.round import HERO, RIVAL, Round, Worth
from benchmarks.solvers.duel.solver import Solver
from games.engine.rules import Rules
from games.engine.state import Position

CHANCES_FILE = Path(__file__).with_name("winning.json")
DICE = sorted(product(range(1, 6), range(1, 6)), key=sum)
PASSES, SWEEPS, MEMORY = 3, 30, 2


@dataclass(frozen=True)
class Winning:
    """Under the `dudo` rules, where a calza's gain has to be weighed against a die lost."""

    openers: dict[str, float] = field(default_factory=dict)

    @classmethod
    def stored(cls) -> Self:
        return cls(json.loads(CHANCES_FILE.read_text()))

    def worth(self, position: Position) -> float:
        dice, opener = position.dice, position.opener
        if not all(dice):
            return float(dice[HERO] > 0)
        mine, theirs = dice[opener], dice[1 - opener]
        chance = self.openers.get(_name(mine, theirs, position.palifico), mine / (mine + theirs))
        return chance if opener == HERO else 1 - chance

    def improve(self) -> None:
        """A calza leads back to more dice, so one pass from the fewest up does not settle them."""
        for dice in progress(DICE, "chances of winning"):
            for palifico in (False, True) if dice[HERO] == 1 else (False,):
                # The solver holds the hero to fewer bids than the rival, so each takes a turn.
                chances = self._solved(dice, palifico, HERO), self._solved(dice, palifico, RIVAL)
                self.openers[_name(*dice, palifico)] = round(mean(chances), 4)

    def _solved(self, dice: tuple[int, int], palifico: bool, opener: int) -> float:
        seated = dice if opener == HERO else (dice[1], dice[0])
        duel = Round(Rules(), seated, self.worth, palifico=palifico)
        duel.openers = [opener]
        solver = Solver(duel, MEMORY)
        solver.run(SWEEPS)
        worth = solver.settle()[opener]
        return worth if opener == HERO else 1 - worth


def keeps_its_dice(dice: int) -> Worth:
    """With no calza every round costs someone a die, so winning the round is all there is."""
    return lambda position: float(position.dice[HERO] == dice)


def takes_fewer(position: Position) -> float:
    """Between two, handing back a matchstick gains as much as making the other take one."""
    return float(position.matchsticks[HERO] < position.matchsticks[RIVAL])


def _name(mine: int, theirs: int, palifico: bool) -> str:
    return f"{mine} opens against {theirs}{', palifico' if palifico else ''}"


def work_out() -> None:
    winning = Winning()
    for _ in range(PASSES):
        winning.improve()
    CHANCES_FILE.write_text(json.dumps(winning.openers, indent=1) + "\n")
