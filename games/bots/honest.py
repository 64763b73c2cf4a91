"""A player who never bluffs and believes nothing but its own cup and the odds."""

from collections.abc import Iterator
from random import Random

from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call, Move, PlacedBid
from games.engine.odds import chance_of_each_count, chance_right, chance_true, expected_count
from games.engine.stakes import gap_losses, goes_by_the_gap, stake
from games.engine.state import SeatView


def choose(view: SeatView, chance: Random) -> Move:
    """The move worth the most dice if it is settled at once. Ties fall at random."""
    worth = {move: round(value, 9) for move, value in _candidates(view)}
    best = max(worth.values())
    move = chance.choice([move for move, value in worth.items() if value == best])
    position = view.position
    has_least_opening = position.rules.least_opening != "any" and not position.palifico
    if isinstance(move, Bid) and not (position.bids or has_least_opening):
        # Opening with a quantity of one would cost a slow game a lap of pointless turns.
        return Bid(max(1, int(expected_count(view, move.face)) - 1), move.face)
    return move


def _candidates(view: SeatView) -> Iterator[tuple[Move, float]]:
    position = view.position
    legal = legal_moves(position)
    for face, quantity in legal.least.items():
        bid = Bid(quantity, face)
        if position.bids and position.rules.loss == "gap":
            yield bid, _won_by_the_gap(view, bid, view.seat, position.next_seat(view.seat))
        elif position.bids:
            true = chance_true(view, bid)
            rules = position.rules
            yield bid, true * rules.dudo_penalty - (1 - true) * rules.bluff_penalty
        else:
            yield bid, expected_count(view, face)
    for call in legal.calls:
        yield call, _won_by_calling(view, call)


def _won_by_calling(view: SeatView, call: Call) -> float:
    position, standing = view.position, view.position.bids[-1]
    if goes_by_the_gap(position, call):
        return -_won_by_the_gap(view, standing, standing.seat, view.seat)
    right = chance_right(view, call, standing)
    won = abs(stake(position, view.seat, call, right=True).delta)
    lost = abs(stake(position, view.seat, call, right=False).delta)
    return right * won - (1 - right) * lost


def _won_by_the_gap(view: SeatView, bid: Bid | PlacedBid, bidder: int, caller: int) -> float:
    """How many more dice the caller loses than the bidder, on average."""
    sides = {bidder: 1, caller: -1}
    return sum(
        chance * sides.get(loss.seat, 0) * loss.delta
        for count, chance in chance_of_each_count(view, bid.face).items()
        for loss in gap_losses(view.position, bidder, caller, surplus=count - bid.quantity)
    )
