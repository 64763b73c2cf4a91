"""What can happen at a table besides play, and the whole of what a game's story can hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import get_args

from django.db.models import TextChoices

from games.engine.events import PlayEvent, Told


class TableEvent(TextChoices):
    """The stored type of each event that is not a part of play."""

    JOINED = "joined"
    AWAY = "away"
    PAUSED = "paused"
    RESUMED = "resumed"
    EXTENDED = "extended"
    RETURNED = "returned"
    LEFT = "left"
    REMOVED = "removed"
    HOST_CHANGED = "host_changed"
    SEATS_ORDERED = "seats_ordered"
    SETTINGS_CHANGED = "settings_changed"
    CANCELLED = "cancelled"
    SEAT_PASSED = "seat_passed"


@dataclass(frozen=True, slots=True)
class _AtTheTable(Told):
    round: int | None = field(default=None, kw_only=True)
    """None before the game starts. The write path fills it in."""


@dataclass(frozen=True, slots=True)
class SeatChanged(_AtTheTable):
    seat: int
    player: str | None
    bot: str | None


@dataclass(frozen=True, slots=True)
class Joined(SeatChanged):
    type = TableEvent.JOINED


@dataclass(frozen=True, slots=True)
class Left(SeatChanged):
    type = TableEvent.LEFT


@dataclass(frozen=True, slots=True)
class Removed(SeatChanged):
    type = TableEvent.REMOVED


@dataclass(frozen=True, slots=True)
class HostChanged(_AtTheTable):
    type = TableEvent.HOST_CHANGED
    seat: int


@dataclass(frozen=True, slots=True)
class SeatsOrdered(_AtTheTable):
    type = TableEvent.SEATS_ORDERED
    order: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SettingsChanged(_AtTheTable):
    type = TableEvent.SETTINGS_CHANGED
    changed: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WentAway(_AtTheTable):
    type = TableEvent.AWAY
    seat: int
    reason: str


@dataclass(frozen=True, slots=True)
class Returned(_AtTheTable):
    type = TableEvent.RETURNED
    seat: int


@dataclass(frozen=True, slots=True)
class Paused(_AtTheTable):
    type = TableEvent.PAUSED
    reason: str


@dataclass(frozen=True, slots=True)
class Resumed(_AtTheTable):
    type = TableEvent.RESUMED


@dataclass(frozen=True, slots=True)
class Extended(_AtTheTable):
    type = TableEvent.EXTENDED
    seat: int
    seconds: int
    bell: bool = False


@dataclass(frozen=True, slots=True)
class Cancelled(_AtTheTable):
    type = TableEvent.CANCELLED
    by: str


@dataclass(frozen=True, slots=True)
class SeatPassed(_AtTheTable):
    type = TableEvent.SEAT_PASSED
    seat: int
    player: str
    former: str


RoomEvent = Joined | Left | Removed | HostChanged | SeatsOrdered | SettingsChanged
StoryEvent = (
    PlayEvent
    | RoomEvent
    | WentAway
    | Returned
    | SeatPassed
    | Paused
    | Resumed
    | Extended
    | Cancelled
)
STORY_EVENTS: Mapping[str, type[StoryEvent]] = {each.type: each for each in get_args(StoryEvent)}
