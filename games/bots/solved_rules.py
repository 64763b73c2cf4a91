"""The rules that the solvers took into account, so that their tables are used for no others."""

from dataclasses import fields
from functools import lru_cache

from games.engine.rules import Rules

# This repeats the engine's options on purpose: one that is added there is not solved for yet.
_SWITCHES = ("wilds", "open_on_aces", "pika", "palifico_heads_up")
_CALZA = ("calza", "calza_in_palifico", "calza_heads_up")
CONSIDERED: dict[str, tuple[object, ...]] = {
    **dict.fromkeys((*_SWITCHES, *_CALZA), (True, False)),
    **dict.fromkeys(("dudo_penalty", "bluff_penalty", "calza_penalty"), (1, 2)),
    "dice": (1, 2, 3, 4, 5),
    "ace_bids": ("halve", "plain"),
    "palifico": ("off", "each_time", "once", "always"),
    "loss": ("fixed", "gap"),
    "rounds": (None, *range(1, 25)),
    "at_once": (True, False),
    "least_opening": ("any", "quarter"),
}


@lru_cache(maxsize=256)
def were_considered(rules: Rules) -> bool:
    """A newer option passes only at its default, which is how the game was played before it."""
    return all(
        getattr(rules, option.name) in CONSIDERED.get(option.name, (option.default,))
        for option in fields(rules)
    )
