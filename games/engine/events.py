"""What the engine reports. Every field is public: cups appear only once they are lifted."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from games.engine.deal import Cup
from games.engine.moves import Call, PlacedBid


@dataclass(frozen=True, slots=True)
class Event:
    type: ClassVar[str]
    round: int

    def details(self) -> dict[str, Any]:
        """The fields besides `type` and `round`."""
        details = asdict(self)
        del details["round"]
        return details


@dataclass(frozen=True, slots=True)
class RoundStarted(Event):
    type = "round_started"
    opener: int
    palifico: bool
    dice_counts: tuple[int, ...]
    commitment: str


@dataclass(frozen=True, slots=True)
class BidPlaced(Event):
    type = "bid"
    seat: int
    quantity: int
    face: int


@dataclass(frozen=True, slots=True)
class Change:
    seat: int
    delta: int


@dataclass(frozen=True, slots=True)
class Reveal(Event):
    """The cups are lifted: by a call, or with no call when a resignation voids the round."""

    type = "reveal"
    palifico: bool
    call: Call | None
    caller: int | None
    bid: PlacedBid | None
    count: int | None
    cups: tuple[Cup, ...]
    changes: tuple[Change, ...]
    commitment: str
    salt: str

    @classmethod
    def from_details(cls, round_number: int, details: Mapping[str, Any]) -> "Reveal":
        return cls(
            round=round_number,
            palifico=details["palifico"],
            call=Call(details["call"]) if details["call"] else None,
            caller=details["caller"],
            bid=PlacedBid(**details["bid"]) if details["bid"] else None,
            count=details["count"],
            cups=tuple(tuple(cup) for cup in details["cups"]),
            changes=tuple(Change(**change) for change in details["changes"]),
            commitment=details["commitment"],
            salt=details["salt"],
        )


@dataclass(frozen=True, slots=True)
class Resigned(Event):
    type = "resigned"
    seat: int


@dataclass(frozen=True, slots=True)
class Eliminated(Event):
    type = "eliminated"
    seat: int
    place: int


@dataclass(frozen=True, slots=True)
class Finished(Event):
    type = "finished"
    winner: int
