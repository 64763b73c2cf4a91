"""Discounted CFR for one round, in which both players go by their cup and the last few bids.

Forgetting makes the tree a small graph. Paths that meet tie the two cups together, so chances and
worths are kept for each pair of cups. The hero keeps to bids near the expected count, which leaves
few to forget; the rival may bid anything, so that the hero learns an answer to everything.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from operator import add

import numpy as np

from benchmarks.solvers.duel.round import HERO, RIVAL, Array, Bids, Round
from games.engine.moves import ACE, Bid, Call, Move

FAR_FETCHED = 0.005
"""A bid that is true less often than this is left out, and doubted."""
IDLE = 0.85
"""The hero makes no bid that is true more often than this: it would only show its cup."""
RAISES = 12
"""How many of the lowest remaining raises the hero chooses among."""
TREMBLE = 1e-3
"""Added to a learner's own chances, so that it also learns what follows a move it shuns."""

Habit = Callable[[Bids, list[Move]], Array]
"""By the rival's cup, the chance of each of these moves after these bids."""


@dataclass
class Fork:
    """The situations that differ only in the bid about to be forgotten, and so lead to the same.

    Its own arrays go by the mover's cup, the situation and the move.
    """

    mover: int
    kept: Bids
    moves: list[Move]
    after: slice
    """The slots of the situations that the moves lead to."""
    situations: list[Bids] = field(default_factory=list)
    slots: list[int] = field(default_factory=list)
    regret: Array = field(init=False)
    policy: Array = field(init=False)
    average: Array = field(init=False)
    habit: Array | None = None


class Rivalry:
    """The hero against one kind of rival, who is met in `share` of all rounds.

    Its arrays go by the mover, and then by the slot, the other's cup and the mover's cup.
    """

    def __init__(self, duel: Round, slots: list[int], share: float, *, by_habit: bool) -> None:
        self.by_habit, cups = by_habit, [len(prior) for prior in duel.priors]
        shapes = [(slots[seat], cups[1 - seat], cups[seat]) for seat in (HERO, RIVAL)]
        self.worth = [np.zeros(shape, np.float32) for shape in shapes]
        self.reach = [np.zeros(shape, np.float32) for shape in shapes]
        for seat in duel.openers:
            self.reach[seat][0] = share * np.outer(duel.priors[1 - seat], duel.priors[seat])

    def played(self, fork: Fork) -> Array:
        return fork.habit if self.by_habit and fork.habit is not None else fork.policy

    def reach_of(self, fork: Fork) -> Array:
        return np.ascontiguousarray(self.reach[fork.mover][fork.slots].transpose(2, 0, 1))

    def pass_on(self, fork: Fork, policy: Array) -> None:
        after = self.reach[1 - fork.mover][fork.after].transpose(1, 0, 2)
        np.matmul(policy.transpose(0, 2, 1), self.reach_of(fork), out=after)

    def pass_back(self, fork: Fork) -> None:
        self.worth[fork.mover][fork.slots] = (self.played(fork) @ self._after(fork)).transpose(
            1, 2, 0
        )

    def worths_of_moves(self, fork: Fork) -> Array:
        return self.reach_of(fork) @ self._after(fork).transpose(0, 2, 1)

    def _after(self, fork: Fork) -> Array:
        return self.worth[1 - fork.mover][fork.after].transpose(1, 0, 2)


class Solver:
    """In a share `lean` of rounds the rival plays by `habit`, and the hero is not told which."""

    def __init__(
        self, duel: Round, memory: int, habit: Habit | None = None, lean: float = 0.0
    ) -> None:
        self.duel, self._sweeps = duel, 0
        self.forks, slots = _graph(duel, memory)
        self._rivalries = [Rivalry(duel, slots, 1 - lean, by_habit=False)]
        if lean:
            self._rivalries.append(Rivalry(duel, slots, lean, by_habit=True))
        most_cups = max(map(len, duel.priors))
        self._own = [np.ones((count, most_cups), np.float32) for count in slots]
        for fork in self.forks:
            self._prepare(fork, habit if lean else None)

    def _prepare(self, fork: Fork, habit: Habit | None) -> None:
        shape = len(self.duel.priors[fork.mover]), len(fork.slots), len(fork.moves)
        fork.regret, fork.average = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        fork.policy = np.full(shape, 1 / len(fork.moves), np.float32)
        if habit and fork.mover == RIVAL:
            fork.habit = np.stack([habit(bids, fork.moves) for bids in fork.situations], axis=1)
        for slot, move in enumerate(fork.moves, fork.after.start):
            if isinstance(move, Call):
                payoff = self.duel.payoff(fork.mover, fork.kept[-1], move)
                for each in self._rivalries:
                    each.worth[1 - fork.mover][slot] = payoff if fork.mover == HERO else payoff.T

    def run(self, sweeps: int) -> None:
        for _ in range(sweeps):
            self._sweeps += 1
            for learner, rivalries in ((HERO, self._rivalries), (RIVAL, self._rivalries[:1])):
                self._forward(learner, rivalries)
                self._backward(learner, rivalries)

    def settle(self) -> dict[int, float]:
        """Ends the learning on the average policies. Gives the hero's worth, by who opens."""
        for fork in self.forks:
            fork.policy = shares(fork.average)
        self._backward(None, self._rivalries)
        return {
            seat: sum(float((r.reach[seat][0] * r.worth[seat][0]).sum()) for r in self._rivalries)
            for seat in self.duel.openers
        }

    def _forward(self, learner: int, rivalries: list[Rivalry]) -> None:
        cups = len(self.duel.priors[learner])
        for fork in self.forks:
            own = self._own[fork.mover][fork.slots, :cups]
            if fork.mover == learner:
                fork.average += self._sweeps**2 * own.T[:, :, None] * fork.policy
                trembling = fork.policy + np.float32(TREMBLE)
                self._own[1 - learner][fork.after, :cups] = np.einsum("sc,csm->mc", own, trembling)
            else:
                self._own[learner][fork.after, :cups] = own.sum(axis=0)
            for each in rivalries:
                each.pass_on(fork, trembling if fork.mover == learner else each.played(fork))

    def _backward(self, learner: int | None, rivalries: list[Rivalry]) -> None:
        for fork in reversed(self.forks):
            for each in rivalries:
                each.pass_back(fork)
            if fork.mover == learner:
                self._learn(fork, reduce(add, (each.worths_of_moves(fork) for each in rivalries)))

    def _learn(self, fork: Fork, worths: Array) -> None:
        # Counterfactual: as if the mover had meant to get here.
        own = self._own[fork.mover][fork.slots, : len(worths)].T[:, :, None]
        worths = worths / (own if fork.mover == HERO else -own)
        fork.regret += worths - (worths * fork.policy).sum(axis=2, keepdims=True)
        kept = self._sweeps**1.5 / (self._sweeps**1.5 + 1)
        fork.regret *= np.where(fork.regret > 0, np.float32(kept), np.float32(0.5))
        fork.policy = shares(np.maximum(fork.regret, 0))


def shares(weights: Array) -> Array:
    """Scales weights to sum to one along the last axis. All-zero weights get equal shares."""
    weights = weights + (weights.sum(axis=-1, keepdims=True) == 0)
    parts: Array = weights / weights.sum(axis=-1, keepdims=True)
    return parts


def _graph(duel: Round, memory: int) -> tuple[list[Fork], list[int]]:
    """The forks, each before those it leads to, and how many slots each mover needs."""
    slots, forks = [1, 1], dict[tuple[int, Bids], Fork]()
    waiting = [(seat, Bids(), 0) for seat in duel.openers]
    while waiting:
        mover, bids, slot = waiting.pop()
        kept, other = bids[1 - memory :], 1 - mover
        if (mover, kept) not in forks:
            moves = _choices(duel, mover, kept)
            first, slots[other] = slots[other], slots[other] + len(moves)
            forks[mover, kept] = Fork(mover, kept, moves, slice(first, slots[other]))
            raises = [(n, move) for n, move in enumerate(moves, first) if isinstance(move, Bid)]
            waiting += [(other, (*kept, move), n) for n, move in raises]
        forks[mover, kept].situations.append(bids)
        forks[mover, kept].slots.append(slot)
    height = {bid: rung for rung, bid in enumerate(duel.ladder)}
    return sorted(forks.values(), key=lambda f: height[f.kept[-1]] if f.kept else -1), slots


def _choices(duel: Round, mover: int, bids: Bids) -> list[Move]:
    moves = duel.moves(bids)
    if duel.start.palifico:
        return moves
    calls = [move for move in moves if isinstance(move, Call)]
    raises = [m for m in moves if isinstance(m, Bid) and duel.chance_unseen(m) >= FAR_FETCHED]
    if mover == HERO:
        lowest = next(b for b in duel.ladder if b.face != ACE and duel.chance_unseen(b) <= IDLE)
        too_low = duel.ladder[: duel.ladder.index(lowest)]
        raises = [bid for bid in raises if bid not in too_low][:RAISES]
    return [*calls, *raises]
