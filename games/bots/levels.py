"""The bots a host can seat."""

from collections.abc import Callable, Mapping
from random import Random

from games.bots import casual, characters, expert, honest
from games.engine.moves import Move
from games.engine.state import SeatView

Strategy = Callable[[SeatView, Random], Move]

STRATEGIES: Mapping[str, Strategy] = {
    "easy": casual.choose,
    "normal": honest.choose,
    "bold": characters.BOLD.choose,
    "trusting": characters.TRUSTING.choose,
    "sly": characters.SLY.choose,
    "expert": expert.choose,
}

LEVELS = tuple(STRATEGIES)
"""The levels, from the bottom of the ladder to the top."""


NAMES: Mapping[str, tuple[str, ...]] = {
    "easy": ("Cuy", "Alpaca", "Llama", "Vizcacha", "Chinchilla"),
    "normal": ("Puma", "Cóndor", "Vicuña", "Guanaco", "Colibrí"),
    "bold": ("Jaguar", "Pecarí", "Caimán", "Halcón", "Ocelote"),
    "trusting": ("Tapir", "Capibara", "Perezoso", "Manatí", "Pudú"),
    "sly": ("Coatí", "Hurón", "Tucán", "Lechuza", "Nutria"),
    "expert": ("Zorro", "Ukuku", "Caracara", "Colocolo", "Taruca"),
}
