"""The moves open to the player in turn. Validation, the picker and the bots all start here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import assert_never

from games.engine.moves import ACE, FACES, Bid, Call, Move
from games.engine.state import Position


class Fault(StrEnum):
    GAME_OVER = auto()
    ROUND_OVER = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_OUT = auto()
    NO_SUCH_FACE = auto()
    TOO_LOW = auto()
    TOO_MANY = auto()
    FACE_LOCKED = auto()
    NO_OPENING_ON_ACES = auto()
    NO_STANDING_BID = auto()
    CALL_OFF = auto()
    NO_CALZA_IN_PALIFICO = auto()
    NO_CALZA_HEADS_UP = auto()


class IllegalMoveError(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


@dataclass(frozen=True, slots=True)
class Legal:
    least: Mapping[int, int]
    """The lowest quantity for each face that can be bid."""
    most: int
    calls: tuple[Call, ...]

    @property
    def moves(self) -> list[Move]:
        bids = [
            Bid(quantity, face)
            for face, least in self.least.items()
            for quantity in range(least, self.most + 1)
        ]
        return [*bids, *self.calls]


def legal_moves(position: Position) -> Legal:
    least = {face: least_quantity(position, face) for face in FACES}
    return Legal(
        least={
            face: quantity
            for face, quantity in least.items()
            if not _bid_fault(position, Bid(quantity, face))
        },
        most=position.total_dice,
        calls=tuple(call for call in Call if not _call_fault(position, call)),
    )


def check_move(position: Position, seat: int, move: Move) -> None:
    if position.turn is None:
        raise IllegalMoveError(Fault.GAME_OVER)
    if seat != position.turn:
        raise IllegalMoveError(Fault.NOT_YOUR_TURN)
    fault = _bid_fault(position, move) if isinstance(move, Bid) else _call_fault(position, move)
    if fault:
        raise IllegalMoveError(fault)


def least_quantity(position: Position, face: int) -> int:
    """The lowest quantity of `face` that raises the bid. It may exceed the dice in play."""
    standing = position.standing_bid
    if standing is None:
        return _least_opening(position, face)
    if position.rules.ace_bids == "halve":
        if face == ACE and standing.face != ACE:
            return (standing.quantity + 1) // 2
        if face != ACE and standing.face == ACE:
            return 2 * standing.quantity + 1
    return standing.quantity if face > standing.face else standing.quantity + 1


def _least_opening(position: Position, face: int) -> int:
    if position.rules.least_opening == "any" or position.palifico:
        return 1
    quarter = math.ceil(position.total_dice / 4)
    return math.ceil(quarter / 2) if face == ACE and position.rules.ace_bids == "halve" else quarter


def _bid_fault(position: Position, bid: Bid) -> Fault | None:
    standing = position.standing_bid
    if bid.face not in FACES:
        return Fault.NO_SUCH_FACE
    if position.palifico:
        if standing and bid.face != standing.face:
            return Fault.FACE_LOCKED
    elif not standing and bid.face == ACE and not position.rules.open_on_aces:
        return Fault.NO_OPENING_ON_ACES
    if bid.quantity > position.total_dice:
        return Fault.TOO_MANY
    if bid.quantity < least_quantity(position, bid.face):
        return Fault.TOO_LOW
    return None


def _call_fault(position: Position, call: Call) -> Fault | None:
    rules, barred_here = position.rules, None
    match call:
        case Call.DUDO:
            is_played = True
        case Call.PIKA:
            is_played = rules.pika
        case Call.CALZA:
            is_played, barred_here = rules.calza, _calza_fault(position)
        case _:
            assert_never(call)
    if not is_played:
        return Fault.CALL_OFF
    return barred_here if position.standing_bid else Fault.NO_STANDING_BID


def _calza_fault(position: Position) -> Fault | None:
    if position.palifico and not position.rules.calza_in_palifico:
        return Fault.NO_CALZA_IN_PALIFICO
    if position.heads_up and not position.rules.calza_heads_up:
        return Fault.NO_CALZA_HEADS_UP
    return None
