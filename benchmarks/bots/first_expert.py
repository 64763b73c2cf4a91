"""The expert as 0.1.0 played, to measure later ones against."""

from math import exp
from random import Random

from games.bots import endgame
from games.bots.habits import Habits
from games.bots.outlook import Outlook, Temper
from games.engine.moves import Move
from games.engine.state import SeatView

HABITS = Habits(
    greed=3.645,
    bluff=0.36,
    resolve=3.3333,
    patience=0.1469,
    rash=0.0038,
    meek=0.1166,
    show=1.3333,
    jump_bluff=0.25,
)
TEMPER = Temper(mixing=0.04, lead=1.5, lap=0.1, climb=0.5, crowd_mixing=0.01)


def mix(view: SeatView) -> dict[Move, float]:
    if endgame.applies(view.position):
        return endgame.mix(view)
    worths = Outlook(view, HABITS, TEMPER).worths()
    best = max(worths.values())
    mixing = TEMPER.mixing if view.position.heads_up else TEMPER.crowd_mixing
    weights = {move: exp((worth - best) / mixing) for move, worth in worths.items()}
    total = sum(weights.values())
    return {move: weight / total for move, weight in weights.items()}


def choose(view: SeatView, chance: Random) -> Move:
    moves = mix(view)
    return chance.choices(list(moves), list(moves.values()))[0]
