"""Players with one rule of thumb, and habits that a person can learn to read."""

from dataclasses import dataclass
from math import comb
from random import Random

from games.bots.beliefs import added
from games.engine.legal import legal_moves
from games.engine.moves import ACE, FACES, Bid, Call, Move, PlacedBid
from games.engine.odds import chance_true, expected_count
from games.engine.state import SeatView


@dataclass(frozen=True, slots=True)
class Character:
    trust: float
    """How much a bid on a face raises the chance that each of the bidder's dice matches it."""
    first_bluff: float
    """The share of its first bids in a round that name a face at random."""
    later_bluff: float
    nerve: float
    """The bot still raises when doubting is likelier to be right by no more than this."""
    opening: float
    """How far above the expected count it opens."""

    def choose(self, view: SeatView, chance: Random) -> Move:
        position, least = view.position, legal_moves(view.position).least
        standing, counts = position.standing_bid, {f: self._counts(view, f) for f in FACES}

        def believed(bid: Bid | PlacedBid) -> float:
            return sum(counts[bid.face][bid.quantity :])

        raises = [Bid(quantity, face) for face, quantity in least.items()]
        best = max(raises, key=lambda bid: (believed(bid), chance.random()), default=None)
        if best is None:
            return Call.DUDO
        may_be_false = standing and chance_true(view, standing) < 1
        if standing and may_be_false and 1 - believed(standing) > believed(best) + self.nerve:
            return Call.DUDO
        if standing and chance_true(view, standing) == 0:
            return Call.DUDO
        has_bid = any(bid.seat == view.seat for bid in position.bids)
        if chance.random() < (self.later_bluff if has_bid else self.first_bluff):
            best = chance.choice([bid for bid in raises if believed(bid) >= believed(best) / 2])
        if standing:
            return best
        opening = round(expected_count(view, best.face) + self.opening)
        return Bid(min(max(best.quantity, opening), position.total_dice), best.face)

    def _counts(self, view: SeatView, face: int) -> list[float]:
        position = view.position
        usual = 1 / 3 if position.aces_wild and face != ACE else 1 / 6
        bidders = {bid.seat for bid in position.bids if bid.face == face} - {view.seat}
        vouched = sum(position.dice[seat] for seat in bidders)
        others = [
            _binomial(vouched, usual + self.trust * (1 - usual)),
            _binomial(view.unseen - vouched, usual),
        ]
        return [0.0] * view.held(face) + added(others)


def _binomial(dice: int, each: float) -> list[float]:
    return [comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)]


TRUSTING = Character(trust=0.45, first_bluff=0.0, later_bluff=0.0, nerve=0.15, opening=-0.8)
BOLD = Character(trust=0.25, first_bluff=0.15, later_bluff=0.15, nerve=0.25, opening=0.0)
SLY = Character(trust=0.25, first_bluff=0.8, later_bluff=0.0, nerve=0.0, opening=-1.0)
