"""The bots a host can seat."""

from collections.abc import Callable, Mapping
from random import Random

from games.bots import honest
from games.engine.moves import Move
from games.engine.state import SeatView

Strategy = Callable[[SeatView, Random], Move]

STRATEGIES: Mapping[str, Strategy] = {
    "easy": honest.choose,
    "normal": honest.choose,
    "expert": honest.choose,
}

LEVELS = tuple(STRATEGIES)

STAND_IN = "normal"

NAMES = ("Puma", "Cóndor", "Vicuña", "Zorro", "Alpaca", "Colibrí")
