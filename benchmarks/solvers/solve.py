"""Solves every variant of the round with one die each, and writes the expert's table.

Words given as arguments limit it to the variants whose names contain them all.
"""

import json
import lzma
import sys
from functools import partial
from itertools import product

from benchmarks.solvers import cfr, one_die
from games.bots import endgame
from games.engine.rules import PRESETS
from games.engine.state import Position

ITERATIONS, ROUGH_ITERATIONS, REDEAL_PASSES = 400, 50, 3

# A right calza leaves the caller opening with two dice against one. `scripts/bench exploit`
# measures that in the expert's games against itself.
CALZA_GAIN_WORTH = 0.55


def variants() -> dict[str, Position]:
    """One opening position for each distinct game."""
    found: dict[str, Position] = {}
    for preset, open_on_aces, calza, dice, palifico in product(
        ("dudo", "liars_dice", "no_wilds"), (True, False), (True, False), (5, 1), (True, False)
    ):
        options = {"open_on_aces": open_on_aces, "calza": calza, "dice": dice}
        position = one_die.opening(PRESETS[preset].overridden(options), palifico=palifico)
        found.setdefault(endgame.variant(position), position)
    return found


def calza_worth(position: Position) -> float:
    if position.rules.dice > 1:
        return CALZA_GAIN_WORTH
    # With no die to gain, the caller opens this same game again: its value is a fixed point.
    worth = 0.0
    for _ in range(REDEAL_PASSES):
        policy = partial(endgame.look_up, cfr.solve(position, worth, ROUGH_ITERATIONS))
        worth = sum(one_die.bounds(one_die.tree(position, worth), policy)) / 2
    return worth


def main(words: list[str]) -> None:
    books = json.loads(lzma.decompress(endgame.TABLE_FILE.read_bytes())) if words else {}
    for name, position in variants().items():
        if all(word in name for word in words):
            worth = calza_worth(position)
            books[name] = cfr.solve(position, worth, ITERATIONS)
            policy = partial(endgame.look_up, books[name])
            gap = one_die.exploitability(one_die.tree(position, worth), policy)
            print(f"{name:42} exploitability {gap:.5f}", flush=True)
    text = json.dumps(books, separators=(",", ":"), sort_keys=True)
    endgame.TABLE_FILE.write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main(sys.argv[1:])
