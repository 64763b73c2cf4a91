"""How many rounds someone who knows the expert's strategy exactly can take from it."""

import argparse
from dataclasses import replace
from functools import cache, partial

from benchmarks.solvers.duel.response import Response
from benchmarks.solvers.duel.round import HERO, RIVAL, Round, Worth
from benchmarks.solvers.duel.tables import Table
from benchmarks.solvers.duel.winning import takes_fewer
from games.bots import duels
from games.engine.state import Position

SOLVED = ("dudo", "liars_dice", "perudo", "matchsticks")
EXACT_UP_TO, LOCAL_BIDS = 3, 2


def by_the_game(duel: Round) -> Worth:
    """From 0 for a die lost to 1 for a die taken. A calza's die counts for what it is worth."""
    if duel.start.rules.rounds:
        return duel.worth

    def after_a_loss_by(seat: int) -> float:
        dice = tuple(held - (each == seat) for each, held in enumerate(duel.dice))
        palifico = dice[seat] == 1 and duel.start.rules.palifico != "off"
        return duel.worth(replace(duel.start, dice=dice, opener=seat, palifico=palifico))

    lost, won = after_a_loss_by(HERO), after_a_loss_by(RIVAL)
    return lambda position: (duel.worth(position) - lost) / (won - lost)


def by_the_dice(position: Position) -> float:
    if position.rules.rounds:
        return takes_fewer(position)
    lead = position.dice[HERO] - position.dice[RIVAL]
    return 0.5 if lead == 0 else float(lead > 0)


def reader_takes(
    preset: str, dice: int, most_bids: int | None, *, whole_calza: bool = False
) -> float:
    solved = Table(preset, (dice, dice)).round
    duel = Round(
        solved.start.rules, solved.dice, by_the_dice if whole_calza else by_the_game(solved)
    )
    mix = partial(duels.mix, read=cache(duels.read_page))
    return Response(duel, mix, duels.memory(preset, dice, dice)).takes(most_bids)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dice", type=int, nargs="+", choices=(2, 3, 4, 5), default=(2, 3, 5))
    parser.add_argument("--presets", nargs="+", choices=SOLVED, default=SOLVED)
    parser.add_argument("--bids", type=int, help="the most that the reader makes in a round")
    parser.add_argument("--whole-calza", action="store_true", help="a die won back is a round won")
    args = parser.parse_args()
    for preset in args.presets:
        for dice in args.dice:
            most_bids = args.bids or (None if dice <= EXACT_UP_TO else LOCAL_BIDS)
            share = reader_takes(preset, dice, most_bids, whole_calza=args.whole_calza)
            kind = f"up to {most_bids} bids" if most_bids else "exact"
            print(f"{preset}, {dice} dice each, {kind}: {share:.1%}", flush=True)


if __name__ == "__main__":
    main()
