"""The most that a rival who knows the hero's strategy, and forgets nothing, can take from it."""

from collections.abc import Callable

import numpy as np

from benchmarks.solvers.duel.round import HERO, RIVAL, Array, Bids, Round
from games.engine.moves import Bid, Call, Move
from games.engine.state import SeatView

Mix = Callable[[SeatView], dict[Move, float]]


class Response:
    """`mix` is asked once for each cup and run of `memory` bids, so it must go by no more.

    Arrays of reach go by the hero's cup. Arrays of worth are the hero's, and go by the rival's cup.
    """

    def __init__(self, duel: Round, mix: Mix, memory: int) -> None:
        self._duel, self._mix, self._memory = duel, mix, memory
        self._asked: dict[Bids, tuple[Array, Array]] = {}

    def takes(self, most_bids: int | None = None) -> float:
        """Returns the rival's worth over both openers. It is exact if `most_bids` is None."""
        left = len(self._duel.ladder) if most_bids is None else most_bids
        reach, chances = self._duel.priors
        worths = self._hero_moves((), reach, left), self._rival_moves((), reach, left)
        return 1 - float(chances @ sum(worths)) / 2

    def worths(self, bids: Bids, reach: Array, left: int) -> dict[Move, Array]:
        """Returns the hero's worth after each move of the rival, who may make `left` more bids."""
        found: dict[Move, Array] = {}
        for move in self._duel.moves(bids):
            if isinstance(move, Call):
                found[move] = reach @ self._duel.payoff(RIVAL, bids[-1], move)
            elif left:
                found[move] = self._hero_moves((*bids, move), reach, left - 1)
        return found

    def reach_after(self, bids: Bids) -> Array:
        """Returns the chance that each cup makes the hero's bids, the last of which ends `bids`."""
        reach = self._duel.priors[HERO]
        for index in range((len(bids) - 1) % 2, len(bids), 2):
            before = bids[:index]
            reach = reach * self._policy(before, reach)[self._duel.moves(before).index(bids[index])]
        return reach

    def calls(self, bids: Bids, belief: Array) -> float:
        """How often the hero calls on the last of these bids."""
        is_call = [isinstance(move, Call) for move in self._duel.moves(bids)]
        return float(self._policy(bids, belief)[is_call].sum(axis=0) @ belief)

    def _rival_moves(self, bids: Bids, reach: Array, left: int) -> Array:
        least: Array = np.minimum.reduce(list(self.worths(bids, reach, left).values()))
        return least

    def _hero_moves(self, bids: Bids, reach: Array, left: int) -> Array:
        moves, reaches = self._duel.moves(bids), self._policy(bids, reach) * reach
        worth = np.zeros_like(self._duel.priors[RIVAL])
        for index in np.flatnonzero(reaches.any(axis=1)):
            move = moves[index]
            if isinstance(move, Bid):
                worth += self._rival_moves((*bids, move), reaches[index], left)
            else:
                worth += reaches[index] @ self._duel.payoff(HERO, bids[-1], move)
        return worth

    def _policy(self, bids: Bids, reach: Array) -> Array:
        """Returns the hero's chances by move and cup, filled in only for cups that get here."""
        moves, key = self._duel.moves(bids), bids[-self._memory :]
        if key not in self._asked:
            self._asked[key] = np.zeros((len(moves), len(reach)), np.float32), np.ones_like(reach)
        policy, unasked = self._asked[key]
        for cup in (unasked * reach).nonzero()[0]:
            view = SeatView(self._duel.position(HERO, bids), HERO, self._duel.hands[HERO].cups[cup])
            for move, chance in self._mix(view).items():
                policy[moves.index(move), cup] = chance
            unasked[cup] = 0
        return policy
