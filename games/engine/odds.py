"""Binomial chances for dice that a player cannot see."""

from functools import lru_cache
from math import comb
from typing import assert_never

from games.engine.moves import ACE, Bid, Call, Claim, PlacedBid, claim_of
from games.engine.state import SeatView


def exactly(unseen: int, need: int, *, wild: bool) -> float:
    """The chance that exactly `need` of `unseen` dice match."""
    return _ways(unseen, need, wild) / _rolls(unseen, wild)


@lru_cache(maxsize=4096)
def at_least(unseen: int, need: int, *, wild: bool) -> float:
    ways = sum(_ways(unseen, hits, wild) for hits in range(max(need, 0), unseen + 1))
    return ways / _rolls(unseen, wild)


def chance_true(view: SeatView, bid: Bid | PlacedBid) -> float:
    need = bid.quantity - view.held(bid.face)
    return at_least(view.unseen, need, wild=_aces_help(view, bid.face))


def chance_exact(view: SeatView, bid: Bid | PlacedBid) -> float:
    need = bid.quantity - view.held(bid.face)
    return exactly(view.unseen, need, wild=_aces_help(view, bid.face))


def chance_right(view: SeatView, call: Call, bid: Bid | PlacedBid) -> float:
    match claim := claim_of(call):
        case Claim.TOO_HIGH:
            return 1 - chance_true(view, bid)
        case Claim.EXACT:
            return chance_exact(view, bid)
        case _:
            assert_never(claim)


def chance_of_each_count(view: SeatView, face: int) -> dict[int, float]:
    held, wild = view.held(face), _aces_help(view, face)
    return {held + more: exactly(view.unseen, more, wild=wild) for more in range(view.unseen + 1)}


def expected_count(view: SeatView, face: int) -> float:
    return view.held(face) + view.unseen / _one_in(_aces_help(view, face))


def _aces_help(view: SeatView, face: int) -> bool:
    return view.position.aces_wild and face != ACE


def _one_in(wild: bool) -> int:
    return 3 if wild else 6


# Counting in whole numbers keeps a certainty at exactly 1.
def _ways(unseen: int, hits: int, wild: bool) -> int:
    if not 0 <= hits <= unseen:
        return 0
    return comb(unseen, hits) * int((_one_in(wild) - 1) ** (unseen - hits))


def _rolls(unseen: int, wild: bool) -> int:
    return int(_one_in(wild) ** unseen)
