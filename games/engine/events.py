"""What the engine reports. Every field is public: cups appear only once they are lifted."""

from collections.abc import Mapping
from dataclasses import MISSING, asdict, dataclass, field, fields, replace
from typing import Any, ClassVar, Self, assert_never, get_args

from games.engine.deal import Cup
from games.engine.moves import Bid, Call, Move, PlacedBid


@dataclass(frozen=True, slots=True)
class Told:
    """Anything in a game's story. It is stored as its type, its round and its details."""

    type: ClassVar[str]

    def details(self) -> dict[str, Any]:
        """The fields besides `type` and `round`."""
        details = asdict(self)
        del details["round"]
        return details

    @classmethod
    def from_details(cls, round_number: int | None, details: Mapping[str, Any]) -> Self:
        """A field that is newer than the stored event takes its default."""
        stored = {**details, "round": round_number}
        needed = (each.name for each in fields(cls) if each.default is MISSING)
        known = (each.name for each in fields(cls) if each.name in stored)
        return cls(**{name: cls._read(name, stored[name]) for name in (*needed, *known)})

    @staticmethod
    def _read(name: str, stored: Any) -> Any:
        return tuple(stored) if isinstance(stored, list) else stored


@dataclass(frozen=True, slots=True)
class Event(Told):
    round: int

    def facts(self) -> dict[str, Any]:
        """What the rules decide, without the marks that say who or what made a move."""
        told = {"type": self.type, "round": self.round, **self.details()}
        marks = {each.name for each in fields(self) if not each.compare}
        return {name: value for name, value in told.items() if name not in marks}


@dataclass(frozen=True, slots=True)
class RoundStarted(Event):
    type = "round_started"
    opener: int
    palifico: bool
    dice_counts: tuple[int, ...]
    commitment: str
    order: tuple[int, ...] = ()
    """The round's own order of seats, if the game is dealt all at once."""


@dataclass(frozen=True, slots=True)
class BidPlaced(Event):
    type = "bid"
    seat: int
    quantity: int
    face: int
    stand_in: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class DiceChange:
    """What a reveal adds to a seat's dice, or to its matchsticks."""

    seat: int
    delta: int


@dataclass(frozen=True, slots=True)
class Reveal(Event):
    """The cups are lifted: by a call, or with no call when the round is void."""

    type = "reveal"
    palifico: bool
    call: Call | None
    caller: int | None
    bid: PlacedBid | None
    count: int | None
    cups: tuple[Cup, ...]
    changes: tuple[DiceChange, ...]
    commitment: str
    salt: str
    stand_in: bool = field(default=False, compare=False)
    matchsticks: tuple[DiceChange, ...] = ()
    planned: tuple[int, ...] = field(default=(), compare=False)
    """The `seq` of each move in this round that a plan made. Until now it was a secret."""
    stand_in_lost: bool = field(default=False, compare=False)
    """The bid or the call that lost the round was the stand-in's."""

    @property
    def follows_a_restore(self) -> bool:
        """A reveal with no call is a restore's, or a resignation's, which changes dice."""
        return self.call is None and not self.changes

    @property
    def loser(self) -> int | None:
        """The one seat that the call cost something, if there is just one."""
        lost = [each.seat for each in self.changes if each.delta < 0]
        lost += [each.seat for each in self.matchsticks if each.delta > 0]
        return lost[0] if self.call and len(lost) == 1 else None

    @staticmethod
    def _read(name: str, stored: Any) -> Any:
        match name:
            case "call":
                return Call(stored) if stored else None
            case "bid":
                return PlacedBid(**stored) if stored else None
            case "cups":
                return tuple(map(tuple, stored))
            case "changes" | "matchsticks":
                return tuple(DiceChange(**change) for change in stored)
            case _:
                return stored


@dataclass(frozen=True, slots=True)
class Resigned(Event):
    type = "resigned"
    seat: int
    forfeit: bool = field(default=False, compare=False)
    removed: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class RoundVoided(Event):
    """The server was restored from a backup, so the players may know this round's cups."""

    type = "round_voided"


@dataclass(frozen=True, slots=True)
class Eliminated(Event):
    type = "eliminated"
    seat: int
    place: int


@dataclass(frozen=True, slots=True)
class Finished(Event):
    type = "finished"
    winner: int | None
    """None if first place is shared."""
    never_came: tuple[int, ...] = ()


PlayEvent = RoundStarted | BidPlaced | Reveal | Resigned | RoundVoided | Eliminated | Finished
PLAY_EVENTS: Mapping[str, type[PlayEvent]] = {each.type: each for each in get_args(PlayEvent)}


def move_of(event: PlayEvent) -> tuple[int, Move] | None:
    """The seat and the move that an event records, if it records one."""
    match event:
        case BidPlaced():
            return event.seat, Bid(event.quantity, event.face)
        case Reveal():
            return (event.caller, event.call) if event.call and event.caller is not None else None
        case RoundStarted() | Resigned() | RoundVoided() | Eliminated() | Finished():
            return None
        case _:
            assert_never(event)


def marked(event: PlayEvent, *, by_the_clock: bool, removed: bool) -> PlayEvent:
    """Marks an event as caused by the clock or by a removal. No rule depends on the marks."""
    match event:
        case BidPlaced():
            return replace(event, stand_in=by_the_clock)
        case Reveal():
            return replace(event, stand_in=by_the_clock and event.call is not None)
        case Resigned():
            return replace(event, forfeit=by_the_clock, removed=removed)
        case RoundStarted() | RoundVoided() | Eliminated() | Finished():
            return event
        case _:
            assert_never(event)
