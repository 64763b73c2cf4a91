"""What the stand-in gives away, and how each one-tap plan does at a table of stand-ins.

A planner takes its plan afresh in every round, and opens as the plan would on its own turn.
"""

from functools import lru_cache, partial
from itertools import product
from multiprocessing import get_context
from random import Random

from benchmarks.bots.matches import match, play_game
from games.bots.levels import STRATEGIES, Strategy
from games.bots.stand_in import move_for_the_absent
from games.engine import plans
from games.engine.deal import Cup
from games.engine.moves import FACES, Bid, Move
from games.engine.rules import PRESETS, Rules
from games.engine.state import Position, SeatView
from games.engine.styles import STYLES, in_style, opening_for
from games.values.paces import PACES

GAMES = 1200
TABLES = {
    "dudo, 4 players": (PRESETS["dudo"], 4),
    "this week, 6": (PACES["all_at_once"].rules(), 6),
}


def answer_in_style(style: str, view: SeatView, claim: int | None = None) -> Move | None:
    position, cup = view.position, tuple(sorted(view.cup))
    plan = _plan(style, position.rules, position.palifico, view.unseen, cup, claim)
    return plans.answer(plan, view)


@lru_cache(maxsize=100_000)
def _plan(
    style: str, rules: Rules, palifico: bool, unseen: int, cup: Cup, claim: int | None
) -> plans.Plan:
    """Returns the plan made before the first bid. Only the arguments matter, so games share it."""
    position = Position(rules, (len(cup), unseen), 1, 1, 1, palifico=palifico)
    return in_style(style, SeatView(position, 0, cup), claim)


def planner(style: str, view: SeatView, chance: Random, *, lies: bool = False) -> Move:
    """A liar claims any face but aces, and keeps to it for the round."""
    luck = Random(f"{view.position.round} {view.cup} {view.position.dice}")
    claim = luck.choice(FACES[1:]) if lies else None
    return answer_in_style(style, view, claim) or opening_for(plans.Plan(claim=claim), view)


HEROES: dict[str, Strategy] = {
    **{style: partial(planner, style) for style in STYLES},
    "normal, any claim": partial(planner, "normal", lies=True),
    "trusting": STRATEGIES["trusting"],
}


def best_face_share(strategy: Strategy, rules: Rules, players: int, games: int) -> float:
    """The share of bids that name a face held as often as any, where there was a choice."""
    named = []

    def watched(view: SeatView, chance: Random) -> Move:
        move, position = strategy(view, chance), view.position
        if isinstance(move, Bid) and not (position.palifico and position.bids):
            named.append(view.held(move.face) == max(map(view.held, FACES)))
        return move

    for game in range(games):
        play_game(rules, [watched] * players, f"faces {game}")
    return sum(named) / len(named)


def _row(table: str, hero: str) -> str:
    rules, players = TABLES[table]
    score = match(HEROES[hero], [move_for_the_absent] * (players - 1), rules, range(GAMES), "plans")
    return f"{table:16} {hero:18} {score}, where {1 / players:.0%} is fair"


if __name__ == "__main__":
    for name, (rules, players) in TABLES.items():
        share = best_face_share(move_for_the_absent, rules, players, games=100)
        print(f"{name:16} the stand-in names its best face in {share:.0%} of its bids")
    with get_context("fork").Pool() as pool:
        print(*pool.starmap(_row, product(TABLES, HEROES), chunksize=1), sep="\n")
