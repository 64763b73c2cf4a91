"""What a player can say on their turn."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import assert_never

ACE = 1
FACES = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True, slots=True)
class Bid:
    """At least `quantity` dice on the whole table count as `face`."""

    quantity: int
    face: int


class Call(StrEnum):
    DUDO = "dudo"
    CALZA = "calza"
    PIKA = "pika"


Move = Bid | Call


class Claim(Enum):
    """What a call says about the standing bid."""

    TOO_HIGH = auto()
    EXACT = auto()


def claim_of(call: Call) -> Claim:
    match call:
        case Call.DUDO | Call.PIKA:
            return Claim.TOO_HIGH
        case Call.CALZA:
            return Claim.EXACT
        case _:
            assert_never(call)


@dataclass(frozen=True, slots=True)
class PlacedBid:
    seat: int
    quantity: int
    face: int


def counts_as(die: int, face: int, *, aces_wild: bool) -> bool:
    return die == face or (aces_wild and die == ACE)


def code_of(move: Move | PlacedBid) -> str:
    """A move as text: "3x4" for three fours, or a call's name, such as "dudo"."""
    return move.value if isinstance(move, Call) else f"{move.quantity}x{move.face}"


def move_from(code: str) -> Move:
    quantity, is_bid, face = code.partition("x")
    return Bid(int(quantity), int(face)) if is_bid else Call(code)
