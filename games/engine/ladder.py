"""Every bid that a player could still face in this round, and what a plan says to each."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from games.engine.legal import least_quantity, legal_moves
from games.engine.moves import FACES, Bid, Move, PlacedBid
from games.engine.plans import Plan, answer
from games.engine.state import SeatView

Ladder = Mapping[int, Mapping[int, Move | None]]
"""The plan's reply to each bid, by face and then quantity. None means that the player is asked."""


def rungs(view: SeatView) -> dict[int, range]:
    """The quantities that the player could face, by face, with a standing bid to answer."""
    position = view.position
    least = dict(legal_moves(position).least)
    if (standing := position.standing_bid) is None:
        # Even where aces cannot open, they can follow.
        least = {face: least_quantity(position, face) for face in FACES}
    elif position.turn == view.seat:
        least[standing.face] = standing.quantity
    return {face: range(least[face], position.total_dice + 1) for face in sorted(least)}


def facing(view: SeatView, bid: Bid) -> SeatView:
    """The view that the player would have if the previous player had just made this bid."""
    said = PlacedBid(seat_before(view), bid.quantity, bid.face)
    return replace(view, position=replace(view.position, turn=view.seat, bids=(said,)))


def seat_before(view: SeatView) -> int:
    seats = view.position.order or view.position.seats_in
    return seats[seats.index(view.seat) - 1]


def ladder(plan: Plan, view: SeatView) -> Ladder:
    return {
        face: {quantity: answer(plan, facing(view, Bid(quantity, face))) for quantity in quantities}
        for face, quantities in rungs(view).items()
    }


def kind_of(reply: Move | None) -> Literal["raise", "ask", "doubt"]:
    return "raise" if isinstance(reply, Bid) else "doubt" if reply else "ask"
