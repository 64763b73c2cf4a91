"""How long a game takes with and without the suggested plan, and how well that plan plays.

Assumptions: each player looks once in every period, at a moment drawn afresh from its first two
thirds (a waking day), whatever notices they get. On a look they make any move that is theirs, as
the stand-in would, and then take the suggested plan for the round in play. A plan answers at once.
Nobody times out. Pass --write to refresh the estimates on the new-table page.
"""

import heapq
import json
import math
import statistics
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from games.bots.levels import STAND_IN, STRATEGIES
from games.engine import plans, play
from games.engine.deal import dealer_from
from games.engine.moves import Move
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from games.engine.state import SeatView
from games.values.paces import ESTIMATES_FILE, PACES

TIMED_GAMES, STRENGTH_GAMES = 200, 2400
AWAKE = 2 / 3


@dataclass
class Outcome:
    periods: float
    turns: int
    planned: int
    winner: int


def simulate(*, players: int, dice: int, planners: range, seed: int) -> Outcome:
    chance = Random(seed)
    dealer = dealer_from(chance)
    opener = chance.randrange(players)
    state = play.start(Rules(dice=dice), players=players, opener=opener, dealer=dealer).state
    orders: dict[tuple[int, int], plans.Plan] = {}
    turns = planned = 0

    def view(seat: int) -> SeatView:
        return SeatView(state.position, seat, state.deal.cups[seat])

    def next_move(seat: int, looking: int) -> Move | None:
        nonlocal planned
        plan = orders.get((state.position.round, seat))
        if move := plan and plans.answer(plan, view(seat)):
            planned += 1
            return move
        return STRATEGIES[STAND_IN](view(seat), chance) if seat == looking else None

    for now, looking in _looks(players, chance):
        while (seat := state.position.turn) is not None and (move := next_move(seat, looking)):
            state = play.play(state, seat, move, dealer).state
            turns += 1
        if state.position.winner is not None:
            return Outcome(now, turns, planned, state.position.winner)
        if looking in planners and state.position.dice[looking]:
            orders[state.position.round, looking] = plans.suggest(view(looking))
    raise AssertionError("The looks never end")


def _looks(players: int, chance: Random) -> Iterator[tuple[float, int]]:
    upcoming = sorted((chance.random() * AWAKE, seat) for seat in range(players))
    while True:
        now, seat = upcoming[0]
        yield now, seat
        heapq.heapreplace(upcoming, (math.floor(now) + 1 + chance.random() * AWAKE, seat))


def timed(players: int, dice: int, *, with_plans: bool, games: int = TIMED_GAMES) -> list[Outcome]:
    planners = range(players if with_plans else 0)
    return [simulate(players=players, dice=dice, planners=planners, seed=n) for n in range(games)]


def periods(outcomes: list[Outcome]) -> float:
    return statistics.mean(outcome.periods for outcome in outcomes)


def report_days() -> None:
    print("players  dice  turns  days alone  days with plans  turns answered by plans")
    for players, dice in ((2, 5), (4, 5), (6, 5), (6, 3)):
        alone, planned = (timed(players, dice, with_plans=each) for each in (False, True))
        turns = statistics.mean(outcome.turns for outcome in alone)
        share = sum(each.planned for each in planned) / sum(each.turns for each in planned)
        days = f"{periods(alone):10.0f}  {periods(planned):15.0f}"
        print(f"{players:7}  {dice:4}  {turns:5.0f}  {days}  {share:23.0%}")


def report_strength() -> None:
    for players in (2, 4, 6):
        games = [
            simulate(players=players, dice=5, planners=range(1), seed=seed)
            for seed in range(STRENGTH_GAMES)
        ]
        won = sum(game.winner == 0 for game in games) / len(games)
        margin = 1.96 * math.sqrt(won * (1 - won) / len(games))
        print(
            f"One planner among {players}: wins {won:.1%} ± {margin:.1%} (fair: {1 / players:.1%})"
        )


def write_estimates() -> None:
    estimates = {
        name: {
            players: round(
                pace.looks_every * periods(timed(players, pace.dice, with_plans=pace.with_plans))
            )
            for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
        }
        for name, pace in PACES.items()
    }
    ESTIMATES_FILE.write_text(json.dumps(estimates, indent=1) + "\n")


if __name__ == "__main__":
    if "--write" in sys.argv:
        write_estimates()
    else:
        report_days()
        report_strength()
