"""Searches a rule of thumb's settings for those that do best against the expert, heads-up."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from random import Random

from benchmarks.bots.matches import Score, match
from benchmarks.bots.opponents import any_character
from games.bots import expert
from games.bots.characters import BOLD, SLY, TRUSTING, Character
from games.engine.rules import DEFAULT_PRESET, PRESETS

AT_RANDOM = 61
HEATS = ((100, 16), (400, 4), (1200, 1))
"""For each heat: how many games each candidate plays, and how many candidates go through."""
FINAL = 3000


def experts_score(character: Character, preset: str, games: int) -> Score:
    """Each heat has its own seeds, so the final is free of the luck that chose the winner."""
    rules = PRESETS[preset]
    return match(expert.choose, [character.choose], rules, range(games), f"heat of {games}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", choices=PRESETS, default=DEFAULT_PRESET)
    preset, chance = parser.parse_args().preset, Random("rules of thumb")
    field = [BOLD, SLY, TRUSTING, *(any_character(chance) for _ in range(AT_RANDOM))]
    with ProcessPoolExecutor() as pool:
        for games, through in HEATS:
            scores = pool.map(partial(experts_score, preset=preset, games=games), field)
            ranked = sorted(zip(scores, field, strict=True), key=lambda each: each[0].wins)
            field = [character for _, character in ranked[:through]]
    print({name: round(value, 2) for name, value in asdict(field[0]).items()})
    print(f"The expert wins {experts_score(field[0], preset, FINAL)}")


if __name__ == "__main__":
    main()
