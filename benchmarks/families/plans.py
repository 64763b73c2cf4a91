"""How well each one-tap plan plays against stand-ins, who would each win a fair share.

The planner takes the plan afresh in every round, and opens as the stand-in would.
"""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import product
from multiprocessing import get_context
from random import Random

from games.bots.levels import STAND_IN, STRATEGIES
from games.engine import plans, play
from games.engine.deal import Cup, dealer_from
from games.engine.moves import Move
from games.engine.rules import PRESETS, Rules
from games.engine.state import Position, SeatView
from games.engine.styles import STYLES, in_style

GAMES = 2000
TABLES = (("dudo", 5), ("dudo", 3), ("quick", 3))


def answer_in_style(style: str, view: SeatView) -> Move | None:
    position, cup = view.position, tuple(sorted(view.cup))
    return plans.answer(_plan(style, position.rules, position.palifico, view.unseen, cup), view)


@lru_cache(maxsize=100_000)
def _plan(style: str, rules: Rules, palifico: bool, unseen: int, cup: Cup) -> plans.Plan:
    """Returns the plan made before the first bid. Only the arguments matter, so games share it."""
    position = Position(rules, (len(cup), unseen), 1, 1, 1, palifico=palifico)
    return in_style(style, SeatView(position, 0, cup))


def wins(style: str, rules: Rules, players: int, seed: int) -> bool:
    chance = Random(seed)
    dealer = dealer_from(chance)
    state = play.start(rules, players=players, opener=seed % players, dealer=dealer).state
    while not (position := state.position).is_over and position.dice[0]:
        view = SeatView(position, position.mover, state.deal.cups[position.mover])
        planned = answer_in_style(style, view) if view.seat == 0 else None
        move = planned or STRATEGIES[STAND_IN](view, chance)
        state = play.play(state, view.seat, move, dealer).state
    return position.winner == 0


def _row(table: tuple[str, int], players: int) -> str:
    preset, dice = table
    rules = replace(PRESETS[preset], dice=dice)
    won = [sum(wins(style, rules, players, seed) for seed in range(GAMES)) for style in STYLES]
    shares = "  ".join(f"{each / GAMES:7.1%}" for each in won)
    return f"{preset:5}  {dice:4}  {players:7}  {1 / players:4.0%}  {shares}"


if __name__ == "__main__":
    print(f"Games won, of {GAMES} each, ± {1.96 * math.sqrt(0.25 / GAMES):.1%} at most")
    print("rules  dice  players  fair  " + "  ".join(f"{style:>7}" for style in STYLES))
    with get_context("fork").Pool() as pool:
        print(*pool.starmap(_row, product(TABLES, (2, 4, 6)), chunksize=1), sep="\n")
