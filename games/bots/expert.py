"""A player who reads the bids, thinks about the reply, and mixes its moves."""

import json
from dataclasses import dataclass
from functools import cache
from math import exp
from pathlib import Path
from random import Random

from games.bots import endgame
from games.bots.certainty import with_hope
from games.bots.habits import Habits
from games.bots.outlook import Outlook, Temper
from games.engine.moves import Move
from games.engine.state import SeatView

WEIGHTS_FILE = Path(__file__).with_name("habits.json")

TEMPER = Temper(mixing=0.04, lead=1.5, lap=0.1, climb=0.5, crowd_mixing=0.01)
OWN_ERROR = 0.2
"""In dice. It never plays a move that it thinks this much worse than the best."""


@dataclass(frozen=True, slots=True)
class Expert:
    habits: Habits
    temper: Temper

    def mix(self, view: SeatView) -> dict[Move, float]:
        """The chance of each move that it might make."""
        weights = solved_moves(view) or self._searched(view)
        total = sum(weights.values())
        return {move: weight / total for move, weight in weights.items()}

    def _searched(self, view: SeatView) -> dict[Move, float]:
        worths = Outlook(view, self.habits, self.temper).worths()
        worths = with_hope(view, worths) or worths
        best = max(worths.values())
        mixing = self.temper.mixing if view.position.heads_up else self.temper.crowd_mixing
        return {
            move: exp((worth - best) / mixing)
            for move, worth in worths.items()
            if best - worth < OWN_ERROR
        }

    def choose(self, view: SeatView, chance: Random) -> Move:
        mix = self.mix(view)
        return chance.choices(list(mix), list(mix.values()))[0]


def solved_moves(view: SeatView) -> dict[Move, float]:
    """Empty where the position has to be searched."""
    is_solved = endgame.applies(view.position) and endgame.is_reached(view)
    return with_hope(view, endgame.mix(view)) if is_solved else {}


@cache
def tuned() -> Expert:
    """With the weights that benchmarks/tune.py wrote."""
    return Expert(Habits(**json.loads(WEIGHTS_FILE.read_text())), TEMPER)


def choose(view: SeatView, chance: Random) -> Move:
    return tuned().choose(view, chance)
