"""One round between two players, as arrays. Seat 0 is the hero and seat 1 the rival."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from math import comb
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots.hands import hands_of
from games.engine import play
from games.engine.deal import SealedCups, dealer_from
from games.engine.legal import legal_moves
from games.engine.moves import ACE, FACES, Bid, Call, Move, PlacedBid
from games.engine.rules import Rules
from games.engine.state import Position, State

HERO, RIVAL = 0, 1

Array = NDArray[np.float32]
Bids = tuple[Bid, ...]
Worth = Callable[[Position], float]
"""What the position after the round is worth to the hero, from 0 to 1."""


class Round:
    def __init__(
        self, rules: Rules, dice: tuple[int, int], worth: Worth, *, palifico: bool = False
    ) -> None:
        level = (0, 0) if rules.rounds else ()
        self.start = Position(
            rules, dice, 1, HERO, HERO, palifico, matchsticks=level, rounds_won=level
        )
        self.dice = dice
        self.hands = [hands_of(held, self.start.aces_wild) for held in dice]
        self.priors = [np.array(hands.prior, np.float32) for hands in self.hands]
        self.openers = [seat for seat in (HERO, RIVAL) if dice[seat] == 1 or not palifico]
        self.worth = worth
        self._payoffs: dict[tuple[int, Bid, Call], Array] = {}
        self._moves: dict[Bids, list[Move]] = {}

    def position(self, mover: int, bids: Bids) -> Position:
        opener = (mover + len(bids)) % 2
        placed = (PlacedBid((opener + n) % 2, bid.quantity, bid.face) for n, bid in enumerate(bids))
        return replace(self.start, opener=opener, turn=mover, bids=tuple(placed))

    def moves(self, bids: Bids) -> list[Move]:
        """The calls, and then the raises from the lowest up."""
        if (standing := bids[-1:]) not in self._moves:
            legal = legal_moves(self.position(HERO, standing))
            allowed = set(legal.moves)
            self._moves[standing] = [*legal.calls, *(b for b in self.ladder if b in allowed)]
        return self._moves[standing]

    @cached_property
    def ladder(self) -> list[Bid]:
        """Every bid, so that a raise always comes later in the list."""

        def height(bid: Bid) -> tuple[int, int]:
            is_doubled = bid.face == ACE and self.start.rules.ace_bids == "halve"
            return (2 * bid.quantity, 7) if is_doubled else (bid.quantity, bid.face)

        quantities = range(1, self.start.total_dice + 1)
        return sorted((Bid(each, face) for each in quantities for face in FACES), key=height)

    def chance_unseen(self, bid: Bid) -> float:
        """Returns the chance that the bid is true, for someone who sees neither cup."""
        each, dice = (2 if self.start.aces_wild and bid.face != ACE else 1) / 6, sum(self.dice)
        counts = range(bid.quantity, dice + 1)
        return sum(comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in counts)

    def counts(self, face: int) -> NDArray[np.int64]:
        """Returns how many dice count as `face`, indexed by the hero's cup and the rival's."""
        return np.add.outer(self.hands[HERO].held[face], self.hands[RIVAL].held[face])

    def payoff(self, caller: int, bid: Bid, call: Call) -> Array:
        """The hero's worth, by the hero's cup and the rival's. The engine settles each count."""
        if (caller, bid, call) not in self._payoffs:
            counts, position = self.counts(bid.face), self.position(caller, (bid,))
            worths = []
            for count in range(position.total_dice + 1):
                mine, theirs = np.argwhere(counts == count)[0]
                cups = self.hands[HERO].cups[mine], self.hands[RIVAL].cups[theirs]
                state = State(position, SealedCups(cups, salt=""))
                after = play.play(state, caller, call, dealer_from(Random(0)))
                worths.append(self.worth(after.state.position))
            self._payoffs[caller, bid, call] = np.array(worths, np.float32)[counts]
        return self._payoffs[caller, bid, call]
