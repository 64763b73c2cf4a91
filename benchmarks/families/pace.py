"""How long a family's games take, and how much of them the stand-in plays. See family.py.

Pass --write to refresh every estimate that the site shows.
"""

import json
import sys
from dataclasses import replace
from itertools import product
from multiprocessing import get_context
from statistics import mean, quantiles
from typing import Any

from benchmarks.families.family import Family, Outcome, simulate
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, OPTIONS, PRESETS
from games.values.paces import ESTIMATES_FILE

REPORTED_GAMES, ESTIMATED_GAMES = 400, 100

TABLES = {
    "A day a turn, 5 dice": Family(PRESETS["dudo"], 6),
    "The bell, 5 dice": Family(PRESETS["dudo"], 6, bell=True),
    "The bell, 3 dice (daily)": Family(replace(PRESETS["dudo"], dice=3), 6, bell=True),
    "The bell and the gap, 5 dice": Family(PRESETS["quick"], 6, bell=True),
    "The bell and the gap, 3 dice (one_week)": Family(
        replace(PRESETS["quick"], dice=3), 6, bell=True
    ),
}

# The kinds of `games.values.paces.Habit`. For `live` and `roomy`, the model's day is a look.
HABITS: dict[str, dict[str, Any]] = {
    "bell": {"bell": True},
    "turn": {"turn": 1},
    "roomy": {"turn": 7 / 3},
    "live": {"turn": 2, "planning": 0, "skips": 0},
}


def stand_ins_share(outcomes: list[Outcome], seats: slice = slice(None)) -> float:
    stood_in = sum(sum(each.stood_in[seats]) for each in outcomes)
    return stood_in / sum(sum(each.moves[seats]) for each in outcomes)


def _row(name: str, family: Family) -> str:
    outcomes = simulate(family, REPORTED_GAMES)
    faithful = simulate(replace(family, first_never_skips=True), REPORTED_GAMES)
    days = [each.days for each in outcomes]
    return (
        f"{name:40}  {family.planning:5.0%}  {family.heeding:6.0%}"
        f"  {mean(each.rounds for each in outcomes):6.1f}"
        f"  {mean(days):4.1f}  {quantiles(days, n=10)[-1]:13.1f}"
        f"  {stand_ins_share(outcomes):8.1%}  {stand_ins_share(faithful, slice(1)):18.1%}"
    )


def report() -> None:
    """`plans` is the share of looks that leave one, and `heeded` of reminders that bring a look."""
    rows = [
        (name, replace(table, planning=planning, heeding=heeding))
        for name, table in TABLES.items()
        for planning, heeding in ((1, 0), (0.5, 0), (0, 0), (1, 0.5))
        if table.bell or not heeding
    ]
    print(f"{'Six players':40}  plans  heeded  rounds  days  slowest tenth  stand-in", end="")
    print("  for a daily looker")
    with get_context("fork").Pool() as pool:
        print(*pool.starmap(_row, rows, chunksize=1), sep="\n")


def _days_by_players(habit: str, preset: str, dice: int) -> list[float]:
    rules = replace(PRESETS[preset], dice=dice)
    families = (Family(rules, n, **HABITS[habit]) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1))
    return [round(mean(o.days for o in simulate(each, ESTIMATED_GAMES)), 1) for each in families]


def write_estimates() -> None:
    tables = list(product(HABITS, ("dudo", "high_stakes", "strict", "quick"), OPTIONS["dice"]))
    with get_context("fork").Pool() as pool:
        found = pool.starmap(_days_by_players, tables, chunksize=1)
    lines = (
        f' "{" ".join(map(str, table))}": {json.dumps(days)}'
        for table, days in zip(tables, found, strict=True)
    )
    ESTIMATES_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    (write_estimates if "--write" in sys.argv else report)()
