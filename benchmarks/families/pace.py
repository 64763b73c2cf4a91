"""How long a family's games take, and how much of them the stand-in plays. See family.py.

Pass --write to work out the estimates that the site lacks. Delete a line of that file to redo it.
"""

import json
import sys
from dataclasses import replace
from itertools import product
from multiprocessing import get_context
from statistics import mean, quantiles
from typing import Any

from benchmarks.families.family import Family, Outcome, simulate
from games.engine.rules import DICE, MIN_PLAYERS, PRESETS, USUAL_PLAYERS, Rules
from games.values.paces import ESTIMATES_FILE, PACES

REPORTED_GAMES, ESTIMATED_GAMES = 400, 100
# There are many kinds of game for matchsticks, so those that no pace offers get fewer games.
ESTIMATED_FOR_MATCHSTICKS = 30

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
    "week": {"turn": 1, "game_bell": 7},
}
_FOR_MATCHSTICKS: dict[str, dict[str, Any]] = {
    "a_round": {"rounds": 6},
    "few_at_once": {"rounds": 4, "at_once": True},
    "at_once": {"rounds": 15, "at_once": True},
}
# The names of `games.values.paces.played_like`.
GAMES = {
    **{name: PRESETS[name] for name in ("dudo", "high_stakes", "strict", "quick")},
    **{
        f"{name}_{opening}": PRESETS["dudo"].overridden(options | {"least_opening": opening})
        for name, options in _FOR_MATCHSTICKS.items()
        for opening in ("any", "quarter")
    },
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


def family_for(rules: Rules, habit: str, players: int) -> Family:
    """Where the rounds are dealt at once, nobody needs a plan."""
    family = Family(rules, players, **HABITS[habit])
    return replace(family, planning=0) if rules.at_once else family


def _days_by_players(habit: str, game: str, dice: int) -> list[float]:
    rules = replace(GAMES[game], dice=dice)
    games = ESTIMATED_GAMES
    if rules.rounds:
        is_offered = any((habit, rules) == (p.habit.kind, p.rules()) for p in PACES.values())
        games = REPORTED_GAMES if is_offered else ESTIMATED_FOR_MATCHSTICKS

    def days(players: int) -> float:
        outcomes = simulate(family_for(rules, habit, players), games)
        if rules.rounds and not rules.at_once:
            return round(mean(each.days / each.rounds for each in outcomes), 2)
        return round(mean(each.days for each in outcomes), 1)

    return [days(players) for players in range(MIN_PLAYERS, USUAL_PLAYERS + 1)]


def write_estimates() -> None:
    known = json.loads(ESTIMATES_FILE.read_text())
    tables = {
        f"{habit} {game} {dice}": (habit, game, dice)
        for habit, game, dice in product(HABITS, GAMES, DICE)
        if habit != ("bell" if GAMES[game].at_once else "week")
    }
    missing = [name for name in tables if name not in known]
    with get_context("fork").Pool() as pool:
        found = pool.starmap(_days_by_players, map(tables.__getitem__, missing), chunksize=1)
    known |= dict(zip(missing, found, strict=True))
    lines = (f' "{name}": {json.dumps(known[name])}' for name in tables)
    ESTIMATES_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    (write_estimates if "--write" in sys.argv else report)()
