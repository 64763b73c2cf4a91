"""Which rounds are solved, and how hard."""

from dataclasses import dataclass
from math import inf

from benchmarks.solvers.duel.field import habit_of_the_field
from benchmarks.solvers.duel.pages import pages_of
from benchmarks.solvers.duel.round import HERO, Round
from benchmarks.solvers.duel.solver import Solver
from benchmarks.solvers.duel.winning import DICE, Winning, keeps_its_dice, takes_fewer
from games.bots import duels
from games.engine.rules import PRESETS

VARIANTS = ("dudo", "palifico", "liars_dice", "perudo", "matchsticks")
LEANING_FROM = {"dudo": 3, "liars_dice": 3, "perudo": 7}
"""The fewest dice at which a variant leans. With no lean, a table gives a reader less."""

LEANS = {3: 0.3, 4: 0.3, 5: 0.32, 6: 0.32, 7: 0.4, 8: 0.42, 9: 0.47, 10: 0.5}
"""The share of rounds in which the rival plays by habit, by the dice on the table.

It grows with the dice, because the same share then gives less away to someone who reads the bids.
"""


@dataclass(frozen=True, slots=True)
class Table:
    variant: str
    dice: tuple[int, int]

    @property
    def round(self) -> Round:
        if self.variant == "matchsticks":
            options = {"dice": self.dice[HERO], "rounds": 2, "least_opening": "quarter"}
            return Round(PRESETS["dudo"].overridden(options), self.dice, takes_fewer)
        rules = PRESETS["dudo" if self.variant == "palifico" else self.variant]
        has_calza = rules.calza and rules.calza_heads_up
        worth = Winning.stored().worth if has_calza else keeps_its_dice(self.dice[HERO])
        return Round(rules, self.dice, worth, palifico=self.variant == "palifico")

    def solved(self, *, leaning: bool = True) -> dict[str, duels.Page]:
        duel, total = self.round, sum(self.dice)
        lean = LEANS[total] if leaning and total >= LEANING_FROM.get(self.variant, inf) else 0
        solver = Solver(
            duel, duels.memory(self.variant, *self.dice), habit_of_the_field(duel), lean
        )
        solver.run(250 if total <= 6 else 90)
        solver.settle()
        return pages_of(solver)


def tables_of(variant: str) -> list[Table]:
    """A game for dice leaves out one die each, which the endgame's table covers."""
    if variant == "matchsticks":
        return [Table(variant, dice) for dice in DICE if dice[0] == dice[1]]
    return [Table(variant, dice) for dice in DICE[1:] if variant != "palifico" or 1 in dice]
