"""A player who reads the bids, thinks about the reply, and mixes its moves."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cache
from math import exp
from pathlib import Path
from random import Random

from games.bots import duels, endgame
from games.bots.certainty import with_hope
from games.bots.habits import Habits
from games.bots.outlook import Outlook, Temper
from games.engine.moves import Move
from games.engine.state import SeatView

WEIGHTS_FILE = Path(__file__).with_name("habits.json")
CROWD_FILE = Path(__file__).with_name("crowd.json")

TEMPER = Temper(mixing=0.04, lead=1.5, lap=0.1, climb=0.5, crowd_mixing=0.01, lowest_opening=0.75)
OWN_ERROR = 0.2
"""The expert's margin of error, in dice. It never plays a move this much worse than its best."""


@dataclass(frozen=True, slots=True)
class Expert:
    habits: Habits
    temper: Temper
    crowd: Mapping[str, float] = field(default_factory=dict, hash=False)
    """The habits and judgements that differ with more than two players."""

    def adjusted(self, settings: Mapping[str, float]) -> "Expert":
        habits, temper = (
            {name: settings.get(name, value) for name, value in asdict(part).items()}
            for part in (self.habits, self.temper)
        )
        return Expert(Habits(**habits), Temper(**temper))

    def outlook(self, view: SeatView) -> Outlook:
        me = self._at(view)
        return Outlook(view, me.habits, me.temper)

    def _at(self, view: SeatView) -> "Expert":
        return self.adjusted(self.crowd) if self.crowd and not view.position.heads_up else self

    def mix(self, view: SeatView) -> dict[Move, float]:
        """The chance of each move that it might make."""
        weights = solved_moves(view) or self._searched(view)
        total = sum(weights.values())
        return {move: weight / total for move, weight in weights.items()}

    def _searched(self, view: SeatView) -> dict[Move, float]:
        worths = self.outlook(view).worths()
        worths = with_hope(view, worths) or worths
        best = max(worths.values())
        temper = self._at(view).temper
        mixing = temper.mixing if view.position.heads_up else temper.crowd_mixing
        return {
            move: exp((worth - best) / mixing)
            for move, worth in worths.items()
            if best - worth < OWN_ERROR
        }

    def choose(self, view: SeatView, chance: Random) -> Move:
        mix = self.mix(view)
        return chance.choices(list(mix), list(mix.values()))[0]


def solved_moves(view: SeatView) -> dict[Move, float]:
    """Returns the solved tables' moves with their weights, or nothing if the expert must search."""
    if not endgame.applies(view.position):
        return duels.mix(view)
    return with_hope(view, endgame.mix(view)) if endgame.is_reached(view) else {}


@cache
def tuned() -> Expert:
    """Returns the expert with the weights that benchmarks/bots/tune.py and tune_crowd.py wrote."""
    habits, crowd = (json.loads(each.read_text()) for each in (WEIGHTS_FILE, CROWD_FILE))
    return Expert(Habits(**habits), TEMPER, crowd)


def choose(view: SeatView, chance: Random) -> Move:
    return tuned().choose(view, chance)
