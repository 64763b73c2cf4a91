"""Tunes the expert for tables of three or more, by play against a field that reads and bluffs.

Each generation tries settings around the last one's, on the same deals, at tables where a third of
the seats are the last generation's. It then moves to the mean of those that lost the fewest dice.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from math import exp, log
from random import Random
from statistics import mean

from benchmarks.bots import first_expert
from benchmarks.bots.opponents import any_character
from games.bots.expert import CROWD_FILE, TEMPER, Expert, tuned
from games.bots.levels import Strategy
from games.engine import play
from games.engine.deal import dealer_from
from games.engine.rules import Rules
from games.engine.state import Position, SeatView, State

GENERATIONS, PAIRS, KEPT, ROUNDS = 3, 8, 5, 1500
SPREAD = 0.4
HABITS = ("greed", "bluff", "resolve", "patience", "meek", "show", "jump_bluff")
JUDGEMENTS = ("lap", "climb", "crowd_mixing")
SHARES = ("bluff", "meek", "jump_bluff")

Settings = dict[str, float]


def expert_with(settings: Settings) -> Expert:
    return Expert(tuned().habits, TEMPER).adjusted(settings)


def dice_won(settings: Settings, rivals: Settings, seed: str) -> float:
    """Returns the dice that seat 0 wins per round, less the mean of the other seats."""
    hero, last, total = expert_with(settings), expert_with(rivals), 0.0
    for number in range(ROUNDS):
        chance = Random(f"{seed} {number}")
        most = chance.randint(2, 5)
        dice = tuple(chance.randint(max(1, most - 2), most) for _ in range(chance.randint(3, 6)))
        seats: list[Strategy] = [hero.choose]
        for _ in dice[1:]:
            seats.append(
                chance.choice([last.choose, first_expert.choose, any_character(chance).choose])
            )
        opener, dealer = chance.randrange(len(dice)), dealer_from(Random(chance.random()))
        state = State(Position(Rules(), dice, 1, opener, opener), dealer(dice))
        # A generator for each seat keeps the others' play alike from one trial to the next.
        chances = [Random(chance.random()) for _ in dice]
        while state.position.round == 1 and (seat := state.position.turn) is not None:
            move = seats[seat](SeatView(state.position, seat, state.deal.cups[seat]), chances[seat])
            state = play.play(state, seat, move, dealer).state
        mine, *others = (
            after - before for after, before in zip(state.position.dice, dice, strict=True)
        )
        total += mine - mean(others)
    return total / ROUNDS


def around(settings: Settings, chance: Random) -> list[Settings]:
    """Draws settings near these, in opposite pairs, which cancels much of the noise."""
    trials = []
    for _ in range(PAIRS):
        steps = {name: chance.gauss(0, SPREAD) for name in settings}
        for sign in (1, -1):
            trial = {name: value * exp(sign * steps[name]) for name, value in settings.items()}
            trials.append(trial | {name: min(trial[name], 0.9) for name in SHARES})
    return trials


def main() -> None:
    known = asdict(tuned().habits) | asdict(TEMPER)
    settings, chance = {name: known[name] for name in (*HABITS, *JUDGEMENTS)}, Random("crowd")
    with ProcessPoolExecutor() as pool:
        for generation in range(GENERATIONS):
            trials = around(settings, chance)
            scores = list(
                pool.map(partial(dice_won, rivals=settings, seed=f"crowd {generation}"), trials)
            )
            ranked = sorted(zip(scores, trials, strict=True), key=lambda each: -each[0])
            best = [trial for _, trial in ranked[:KEPT]]
            settings = {
                name: round(exp(mean(log(each[name]) for each in best)), 4) for name in settings
            }
            print(f"{min(scores):+.3f} to {max(scores):+.3f} dice a round: {settings}", flush=True)
    CROWD_FILE.write_text(json.dumps(settings, indent=1) + "\n")


if __name__ == "__main__":
    main()
