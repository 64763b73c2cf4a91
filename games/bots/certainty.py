"""Moves that lose whatever the other cups hold."""

from dataclasses import replace

from games.engine.legal import legal_moves
from games.engine.moves import Bid, Move, PlacedBid
from games.engine.odds import chance_right, chance_true
from games.engine.state import SeatView


def is_sure_to_lose(view: SeatView, move: Move) -> bool:
    """An impossible bid is sure to lose only if nobody can raise it. Otherwise it is a bluff."""
    position = view.position
    if not isinstance(move, Bid):
        return chance_right(view, move, position.bids[-1]) == 0
    if chance_true(view, move) > 0:
        return False
    bids = (*position.bids, PlacedBid(view.seat, move.quantity, move.face))
    return not legal_moves(replace(position, bids=bids, turn=position.next_seat(view.seat))).least


def with_hope(view: SeatView, by_move: dict[Move, float]) -> dict[Move, float]:
    return {move: value for move, value in by_move.items() if not is_sure_to_lose(view, move)}
