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


_NAMES = {
    "easy": "Cuy Alpaca Llama Vizcacha Chinchilla Degú Coipo Mara Perdiz",
    "normal": "Puma Cóndor Vicuña Guanaco Colibrí Huemul Ñandú Flamenco Quirquincho",
    "bold": "Jaguar Pecarí Caimán Halcón Ocelote Piraña Anaconda Harpía Yaguarundí",
    "trusting": "Tapir Capibara Perezoso Manatí Pudú Tortuga Paloma Paca Tamandúa",
    "sly": "Coatí Hurón Tucán Lechuza Nutria Comadreja Urraca Iguana Tití",
    "expert": "Zorro Ukuku Caracara Colocolo Taruca Culpeo Búho Aguará Güiña",
}
NAMES: Mapping[str, list[str]] = {level: names.split() for level, names in _NAMES.items()}
