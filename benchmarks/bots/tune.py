"""Fits the expert's model of other players, and writes its weights.

Each generation plays the tuning field and itself, and then takes the habits under which the moves
it saw were likeliest. Counting its own moves keeps it from assuming that nobody bluffs or reads.
"""

import json
from dataclasses import asdict, replace
from math import log
from operator import mul
from random import Random

from benchmarks.bots.matches import play_game
from benchmarks.bots.opponents import PLAYERS
from benchmarks.rig.progress import progress
from games.bots.expert import TEMPER, WEIGHTS_FILE, Expert
from games.bots.habits import Habits, doubts, least_raises, likelihood, setting_of
from games.bots.hands import hands_of
from games.bots.levels import Strategy
from games.engine.moves import FACES, Bid, Move
from games.engine.rules import Rules
from games.engine.state import SeatView

Seen = list[tuple[SeatView, Move]]

FIELD = ("plain", "normal", "bluffer")
TABLE_SIZES = (2, 2, 2, 2, 2, 2, 3, 4)
GENERATIONS, GAMES, MOVES_FITTED = 2, 160, 2500
STEPS = (1.8, 1.35, 1.15)
START = Habits(
    greed=2, bluff=0.2, resolve=6, patience=0, rash=0.04, meek=0.02, show=1, jump_bluff=0.25
)


def posing(expert: Expert) -> Strategy:
    """The expert, making its first bid of a round from an imagined cup, as a bold person might."""

    def choose(view: SeatView, chance: Random) -> Move:
        move = expert.choose(view, chance)
        if not isinstance(move, Bid) or any(bid.seat == view.seat for bid in view.position.bids):
            return move
        imagined = tuple(sorted(chance.choices(FACES, k=len(view.cup))))
        pose = expert.choose(replace(view, cup=imagined), chance)
        return pose if isinstance(pose, Bid) else move

    return choose


def watch(expert: Expert, seed: str) -> Seen:
    """Moves from tables where half of the seats go to the field."""
    seen: Seen = []

    def watched(strategy: Strategy) -> Strategy:
        def choose(view: SeatView, chance: Random) -> Move:
            move = strategy(view, chance)
            seen.append((view, move))
            return move

        return choose

    chance = Random(seed)
    pool = [*(PLAYERS[name] for name in FIELD), expert.choose, expert.choose, posing(expert)]
    for game in progress(range(GAMES), "playing"):
        seats = [watched(each) for each in chance.choices(pool, k=chance.choice(TABLE_SIZES))]
        play_game(Rules(), seats, f"{seed} {game}")
    return chance.sample(seen, MOVES_FITTED)


def surprise(habits: Habits, seen: Seen) -> float:
    """The mean negative log-likelihood of the moves, given the cups behind them."""
    total = 0.0
    for view, move in seen:
        setting, dice = setting_of(view.position), len(view.cup)
        hands = hands_of(dice, setting.aces_wild)
        cup = hands.cups.index(view.cup)
        placed = view.position.standing_bid
        standing = Bid(placed.quantity, placed.face) if placed else None
        doubt = doubts(habits, setting, dice, standing)[cup]
        if not isinstance(move, Bid):
            total -= log(doubt)
            continue
        column = likelihood(habits, setting, dice, standing, move)
        if move in least_raises(setting, standing):
            total -= log(column[cup])
        else:
            total -= log((1 - doubt) * column[cup] / sum(map(mul, column, hands.prior)))
    return total / len(seen)


def fit(habits: Habits, seen: Seen) -> Habits:
    """Coordinate descent, in ever finer steps."""
    seen = sorted(seen, key=lambda each: (each[0].unseen, len(each[0].cup)))  # For the caches.
    least = surprise(habits, seen)
    for step in STEPS:
        for name in progress(list(asdict(habits)), "fitting"):
            for factor in (step, 1 / step):
                before = habits
                while (trial := _nudged(habits, name, factor)) and (
                    found := surprise(trial, seen)
                ) < least - 1e-3:
                    habits, least = trial, found
                if habits != before:
                    break
    print(f"surprise {least:.4f}: {habits}", flush=True)
    return habits


def _nudged(habits: Habits, name: str, factor: float) -> Habits | None:
    value = getattr(habits, name)
    # Patience is the one weight that may change sign.
    value = value + log(factor) / 4 if name == "patience" else value * factor
    trial = replace(habits, **{name: round(value, 4)})
    shares = (trial.bluff, trial.jump_bluff, trial.rash + trial.meek)
    return trial if max(shares) < 1 else None


def main() -> None:
    habits = START
    for generation in range(GENERATIONS):
        habits = fit(habits, watch(Expert(habits, TEMPER), f"tune {generation}"))
    WEIGHTS_FILE.write_text(json.dumps(asdict(habits), indent=1) + "\n")


if __name__ == "__main__":
    main()
