"""A game's story, which is the same for every viewer."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from games.engine.events import Reveal
from games.models import Event


@dataclass(frozen=True, slots=True)
class EventView:
    seq: int
    version: int
    round: int | None
    type: str
    at: datetime
    details: Mapping[str, Any]

    def flat(self) -> dict[str, Any]:
        return {
            "seq": self.seq,
            "version": self.version,
            "round": self.round,
            "type": self.type,
            "at": self.at,
            **self.details,
        }


def events_after(game_id: str, after: int = 0, *, limit: int | None = None) -> list[EventView]:
    return _views(Event.objects.filter(game_id=game_id, seq__gt=after).order_by("seq")[:limit])


def events_since_round(game_id: str, first_round: int, *, through_seq: int) -> list[EventView]:
    events = Event.objects.filter(game_id=game_id, round__gte=first_round, seq__lte=through_seq)
    return _views(events.order_by("seq"))


def last_reveal(game_id: str, *, through_seq: int) -> EventView | None:
    reveals = Event.objects.filter(game_id=game_id, type=Reveal.type, seq__lte=through_seq)
    return next(iter(_views(reveals.order_by("-seq")[:1])), None)


def _views(events: QuerySet[Event]) -> list[EventView]:
    rows = events.values_list("seq", "version", "round", "type", "at", "details")
    return [EventView(*row) for row in rows]
