"""The habits of common players, towards which the solver's rival is made to lean."""

from functools import cache
from random import Random

import numpy as np

from benchmarks.bots import first_expert
from benchmarks.bots.opponents import PLAYERS, any_character
from benchmarks.solvers.duel.round import RIVAL, Array, Bids, Round
from benchmarks.solvers.duel.solver import IDLE, Habit, shares
from games.engine.moves import Bid, Move
from games.engine.state import SeatView

BY_THE_ODDS = ("plain", "normal") * 2
READERS, OTHER_READERS = ("trusting", "bold", "sly", "sly", "sly"), 10
KINDS = (0.34, 0.56, 0.1)
"""The shares of those who go by the odds, of rules of thumb that read, and of the first expert."""
RUNGS_BELOW, ANY_BID = 6, 0.02


def habit_of_the_field(duel: Round) -> Habit:
    """Samples how common players answer the standing bid, before and after a bid of their own."""
    cups, chance = duel.hands[RIVAL].cups, Random("field")

    def views(bids: Bids) -> list[SeatView]:
        return [SeatView(duel.position(RIVAL, bids), RIVAL, cup) for cup in cups]

    @cache
    def by_the_first_expert(standing: Bids) -> list[list[float]]:
        mixes = map(first_expert.mix, views(standing))
        return [[mix.get(move, 0) for move in duel.moves(standing)] for mix in mixes]

    def drawn(bids: Bids, names: tuple[str, ...], others: int = 0) -> list[list[int]]:
        rows = []
        for view in views(bids):
            field = [*map(PLAYERS.__getitem__, names)]
            field += [any_character(chance).choose for _ in range(others)]
            made = [strategy(view, chance) for strategy in field]
            rows.append([made.count(move) for move in duel.moves(bids)])
        return rows

    @cache
    def answers(bids: Bids) -> Array:
        """Returns each move's chance, indexed by kind of player, cup and legal move."""
        kinds = drawn(bids, BY_THE_ODDS), drawn(bids, READERS, OTHER_READERS)
        return shares(np.array([*kinds, by_the_first_expert(bids[-1:])], np.float32))

    @cache
    def evidence(bid: Bid) -> Array:
        """By kind and cup, how usual this bid is: one who opens low also doubts by the odds."""
        below = duel.ladder[: duel.ladder.index(bid)][-RUNGS_BELOW:]
        befores: list[Bids] = [(each,) for each in below if duel.chance_unseen(each) <= IDLE]
        found = np.full((len(KINDS), len(cups)), ANY_BID, np.float32)
        for before in [(), *befores]:
            if bid in (moves := duel.moves(before)):
                found += answers(before)[:, :, moves.index(bid)] / (RUNGS_BELOW if before else 1)
        return found

    def habit(bids: Bids, moves: list[Move]) -> Array:
        weights, asked = np.array(KINDS, np.float32)[:, None], bids
        if len(bids) > 1:
            # A rule of thumb minds only whether it has bid, so the lowest bid stands for them all.
            weights, asked = weights * evidence(bids[-2]), (duel.ladder[0], bids[-1])
        mixed = (weights[:, :, None] * answers(asked)).sum(axis=0)
        return shares(mixed[:, list(map(duel.moves(bids).index, moves))])

    return habit
