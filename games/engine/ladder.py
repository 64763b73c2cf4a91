"""Every bid that a player could still face in this round, and what a plan says to each."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from games.engine.legal import legal_moves
from games.engine.moves import FACES, Bid, Move, PlacedBid
from games.engine.plans import Plan, answer
from games.engine.state import SeatView

Ladder = Mapping[int, Mapping[int, Move | None]]
"""By face and then by quantity. None is to ask the player."""


def rungs(view: SeatView) -> dict[int, range]:
    """By face. The standing bid is one of them, if it is this player's to answer."""
    position = view.position
    least = dict(legal_moves(position).least)
    if (standing := position.standing_bid) is None:
        # Even where aces cannot open, they can follow.
        least = dict.fromkeys(FACES, 1)
    elif position.turn == view.seat:
        least[standing.face] = standing.quantity
    return {face: range(least[face], position.total_dice + 1) for face in sorted(least)}


def facing(view: SeatView, bid: Bid) -> SeatView:
    """As it would be if the player before had just said that."""
    said = PlacedBid(seat_before(view), bid.quantity, bid.face)
    return replace(view, position=replace(view.position, turn=view.seat, bids=(said,)))


def seat_before(view: SeatView) -> int:
    seats = view.position.seats_in
    return seats[seats.index(view.seat) - 1]


def ladder(plan: Plan, view: SeatView) -> Ladder:
    return {
        face: {quantity: answer(plan, facing(view, Bid(quantity, face))) for quantity in quantities}
        for face, quantities in rungs(view).items()
    }


def kind_of(reply: Move | None) -> Literal["raise", "ask", "doubt"]:
    return "raise" if isinstance(reply, Bid) else "doubt" if reply else "ask"
