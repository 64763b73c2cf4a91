"""How much of a game its people play themselves, at every pace. See family.py.

Each pace is played with no plans, and also with a plan at every look if its estimate assumes one.
"""

from collections.abc import Callable
from dataclasses import replace
from multiprocessing import get_context
from statistics import mean

from benchmarks.families.family import Outcome, simulate
from benchmarks.families.pace import family_for
from games.values.paces import DAY, PACES

GAMES = 200
SIZES = (2, 4, 6)


def _row(name: str, players: int, planning: float) -> str:
    pace = PACES[name]
    family = replace(family_for(pace.rules(), pace.habit.kind, players), planning=planning)
    outcomes = simulate(family, GAMES)

    def total(count: Callable[[Outcome], float]) -> float:
        return sum(map(count, outcomes))

    days = mean(each.days for each in outcomes) * pace.habit.looks_every / DAY
    by_hand = total(lambda each: each.by_hand)
    return (
        f"{name:12} {players:7} {planning:6.0%} {days:6.2f}"
        f" {by_hand / total(lambda each: sum(each.moves)):6.0%}"
        f" {total(lambda each: each.calls_by_hand) / total(lambda each: each.calls):6.0%}"
        f" {by_hand / GAMES / players:10.1f}"
        f" {total(lambda each: each.visits_with_a_move) / total(lambda each: each.visits):7.0%}"
        f" {total(lambda each: each.days_out) / total(lambda each: each.days):5.0%}"
    )


def report() -> None:
    rows = [
        (name, players, planning)
        for name, pace in PACES.items()
        for planning in sorted({0, family_for(pace.rules(), pace.habit.kind, 2).planning})
        for players in SIZES
    ]
    print(f"{GAMES} games a row. Moves and calls are the shares made by hand.")
    print("pace         players  plans   days  moves  calls moves each  visits  idle")
    with get_context("fork").Pool() as pool:
        print(*pool.starmap(_row, rows, chunksize=1), sep="\n")


if __name__ == "__main__":
    report()
