"""The bots a host can seat."""

from collections.abc import Callable, Mapping
from random import Random

from games.bots import casual, expert, honest
from games.engine.moves import Move
from games.engine.state import SeatView

Strategy = Callable[[SeatView, Random], Move]

STRATEGIES: Mapping[str, Strategy] = {
    "easy": casual.choose,
    "normal": honest.choose,
    "expert": expert.choose,
}

LEVELS = tuple(STRATEGIES)

STAND_IN = "normal"

NAMES: Mapping[str, tuple[str, ...]] = {
    "easy": ("Cuy", "Alpaca", "Llama", "Vizcacha", "Chinchilla"),
    "normal": ("Puma", "Cóndor", "Vicuña", "Guanaco", "Colibrí"),
    "expert": ("Zorro", "Ukuku", "Caracara", "Colocolo", "Taruca"),
}
