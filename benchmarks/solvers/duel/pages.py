"""A solved policy, rounded and cut down to the pages that games/bots/duels.py reads."""

from collections import defaultdict

import numpy as np

from benchmarks.solvers.duel.round import HERO
from benchmarks.solvers.duel.solver import Solver, shares
from games.bots.duels import Page, words
from games.engine.moves import Call, code_of

TICKETS = 40
RAREST = 0.03
"""A move played less often than this is mostly left over from early sweeps."""


def pages_of(solver: Solver) -> dict[str, Page]:
    """Returns a page for each standing bid, with only what the rounded policy can reach."""
    cups = ["".join(map(str, cup)) for cup in solver.duel.hands[HERO].cups]
    everyone = np.ones(len(cups), bool)
    # For each mover and slot, this marks the hero's cups that can reach it.
    reached = {(seat, 0): everyone for seat in solver.duel.openers}
    pages: defaultdict[str, Page] = defaultdict(dict)
    for fork in solver.forks:
        here = np.array([reached[fork.mover, slot] for slot in fork.slots]).T
        onward = np.repeat(here.any(axis=1, keepdims=True), len(fork.moves), axis=1)
        if fork.mover == HERO:
            common = shares(np.where(fork.policy < RAREST, 0, fork.policy))
            tickets = np.rint(TICKETS * common).astype(int) * here[:, :, None]
            onward = tickets.any(axis=1)
            for cup, index in np.argwhere(here):
                weights = zip(fork.moves, tickets[cup, index].tolist(), strict=True)
                entry = {code_of(move): weight for move, weight in weights if weight}
                if list(entry) != [Call.DUDO.value]:
                    page = pages[words(fork.kept[-1:])]
                    page.setdefault(words(fork.situations[index]), {})[cups[cup]] = entry
        for slot, getting_there in enumerate(onward.T, fork.after.start):
            reached[1 - fork.mover, slot] = getting_there
    return pages
