"""The round with one die each as a game tree, and exact best responses in it.

A win is worth +1 and a loss -1. A right calza does not end the game, so its worth is a parameter.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import mul

from games.engine.legal import legal_moves
from games.engine.moves import FACES, Bid, Call, Move, PlacedBid, counts_as
from games.engine.rules import Rules
from games.engine.stakes import call_is_right
from games.engine.state import Position, SeatView

Policy = Callable[[SeatView], Mapping[Move, float]]
Matrix = tuple[tuple[float, ...], ...]

EVERY_DIE = (1.0,) * len(FACES)


@dataclass(frozen=True, slots=True)
class Showdown:
    """Each side's payoff, by its own die and then the other's."""

    caller: Matrix
    bidder: Matrix


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    position: Position
    seat: int
    after: "dict[Move, Node | Showdown]"
    """Dudo comes first, where it is legal."""


def opening(rules: Rules, *, palifico: bool = False) -> Position:
    return Position(rules, dice=(1, 1), round=1, opener=0, turn=0, palifico=palifico)


def tree(position: Position, calza_worth: float = 0.0) -> Node:
    seat = len(position.bids) % 2
    legal = legal_moves(position)
    after: dict[Move, Node | Showdown] = {
        call: _showdown(call, position.bids[-1], position.aces_wild, calza_worth)
        for call in legal.calls
    }
    for move in legal.moves:
        if isinstance(move, Bid):
            bids = (*position.bids, PlacedBid(seat, move.quantity, move.face))
            after[move] = tree(replace(position, bids=bids, turn=1 - seat), calza_worth)
    return Node(position, seat, after)


def settle(payoffs: Matrix, reach: Sequence[float]) -> list[float]:
    return [sum(map(mul, row, reach)) for row in payoffs]


def bounds(root: Node, policy: Policy) -> tuple[float, float]:
    """What the policy guarantees the opener, and the most it concedes to one.

    The value of the game lies between the two.
    """
    opener, other = (sum(_best(root, seat, policy, EVERY_DIE)) / 36 for seat in (0, 1))
    return -other, opener


def exploitability(root: Node, policy: Policy) -> float:
    """What a best response wins on average, opening half of the time."""
    low, high = bounds(root, policy)
    return (high - low) / 2


def _best(node: Node, seat: int, policy: Policy, reach: Sequence[float]) -> list[float]:
    """By `seat`'s die, the most it can win when the policy gets here with chances `reach`."""
    if node.seat == seat:
        options = [
            _best(child, seat, policy, reach)
            if isinstance(child, Node)
            else settle(child.caller, reach)
            for child in node.after.values()
        ]
        return [max(values) for values in zip(*options, strict=True)]
    mixes = [policy(SeatView(node.position, node.seat, (die,))) for die in FACES]
    if any(move not in node.after for mix in mixes for move in mix):
        raise ValueError(f"An illegal move after {node.position.bids}")
    parts = []
    for move, child in node.after.items():
        onward = [got * mix.get(move, 0.0) for got, mix in zip(reach, mixes, strict=True)]
        if any(onward):
            parts.append(
                _best(child, seat, policy, onward)
                if isinstance(child, Node)
                else settle(child.bidder, onward)
            )
    return [sum(values) for values in zip(*parts, strict=True)]


@cache
def _showdown(call: Call, bid: PlacedBid, aces_wild: bool, calza_worth: float) -> Showdown:
    won = calza_worth if call is Call.CALZA else 1.0
    hits = [counts_as(die, bid.face, aces_wild=aces_wild) for die in FACES]
    caller = tuple(
        tuple(won if call_is_right(call, bid, mine + theirs) else -1.0 for theirs in hits)
        for mine in hits
    )
    return Showdown(caller, tuple(tuple(-payoff for payoff in row) for row in caller))
