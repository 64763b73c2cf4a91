"""A game's story, which is the same for every viewer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from games.engine.events import (
    BidPlaced,
    Eliminated,
    Resigned,
    Reveal,
    RoundStarted,
    RoundVoided,
    Told,
)
from games.engine.rules import MAX_PLAYERS
from games.models import Event
from games.plumbing.prepared import prepared
from games.values.events import STORY_EVENTS, StoryEvent

Kind = TypeVar("Kind", bound=Told)

Rows = QuerySet[Event, tuple[Any, ...]]

MOST_MOVES_READ, MOST_NEWS_READ = 200, 80
_COLUMNS = ("seq", "version", "round", "type", "at", "details")


@dataclass(frozen=True, slots=True)
class EventView:
    seq: int
    version: int
    round: int | None
    type: str
    at: datetime
    details: Mapping[str, Any] = field(hash=False)

    @property
    def told(self) -> StoryEvent:
        return STORY_EVENTS[self.type].from_details(self.round, self.details)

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


def events_of_type(game_id: str, kind: str) -> list[EventView]:
    return _views(Event.objects.filter(game_id=game_id, type=kind).order_by("seq"))


def events_between(game_id: str, after: int, through_seq: int) -> list[EventView]:
    return [EventView(*row) for row in _between(game_id, after, through_seq)]


def events_in_rounds(game_id: str, rounds: range, *, through_seq: int) -> list[EventView]:
    return [EventView(*row) for row in _in_rounds(game_id, rounds.start, rounds.stop, through_seq)]


def reveals_after(game_id: str, after: int, *, through_seq: int) -> list[EventView]:
    return [EventView(*row) for row in _reveals(game_id, after, through_seq)]


@prepared
def _between(game_id: str, after: int, through_seq: int) -> Rows:
    return _stretch(game_id, after, through_seq).values_list(*_COLUMNS)


@prepared
def _in_rounds(game_id: str, first: int, stop: int, through_seq: int) -> Rows:
    events = _stretch(game_id, 0, through_seq).filter(round__gte=first, round__lt=stop)
    return events.values_list(*_COLUMNS)


@prepared
def _reveals(game_id: str, after: int, through_seq: int) -> Rows:
    return _stretch(game_id, after, through_seq).filter(type=Reveal.type).values_list(*_COLUMNS)


def _stretch(game_id: str, after: int, through_seq: int) -> QuerySet[Event]:
    return Event.objects.filter(game=game_id, seq__gt=after, seq__lte=through_seq).order_by("seq")


def of_kind(kind: type[Kind], events: Iterable[EventView]) -> list[Kind]:
    return [
        kind.from_details(each.round, each.details) for each in events if each.type == kind.type
    ]


def planned_in(events: Iterable[EventView]) -> set[int]:
    """The `seq` of each move that these events' reveals disclose as a plan's."""
    return {seq for each in events for seq in each.details.get("planned", ())}


def event_at(game_id: str, seq: int) -> EventView:
    return EventView(*_event(game_id, seq)[0])


def reveals_at(places: Iterable[tuple[str, int]]) -> dict[tuple[str, int], Reveal]:
    """Fetches the reveal at each (game id, seq). `places` must not be empty."""
    wanted = Q(*(Q(game=game, seq=seq) for game, seq in places), _connector=Q.OR)
    rows = Event.objects.filter(wanted).values_list("game", "seq", "round", "details")
    return {(game, seq): Reveal.from_details(round_, told) for game, seq, round_, told in rows}


def last_bids_by_a_stand_in(
    rounds: Iterable[tuple[str, int | None]],
) -> set[tuple[str, int | None]]:
    """Returns the (game id, round) pairs whose last bid was the stand-in's. Pass at least one."""
    wanted = Q(*(Q(game=game, round=number) for game, number in rounds), _connector=Q.OR)
    bids = Event.objects.filter(wanted, type=BidPlaced.type).order_by("seq")
    last = {(game, n): told for game, n, told in bids.values_list("game", "round", "details")}
    return {place for place, told in last.items() if told.get("stand_in")}


@prepared
def _event(game_id: str, seq: int) -> Rows:
    return Event.objects.filter(game=game_id, seq=seq).values_list(*_COLUMNS)


def _views(events: QuerySet[Event]) -> list[EventView]:
    return [EventView(*row) for row in events.values_list(*_COLUMNS)]


def news_and_one_round(
    game_id: str, number: int, *, after: int, through_seq: int
) -> list[EventView]:
    """The deal and bids of one round, with the latest events after `after` that are of no round."""
    rows = _news_and_one_round(game_id, number, after, through_seq)
    return [EventView(*row) for row in rows][::-1]


@prepared
def _news_and_one_round(game_id: str, number: int, after: int, through_seq: int) -> Rows:
    of_play = Q(type__in=(RoundStarted.type, BidPlaced.type))
    is_news = Q(seq__gt=after, round__isnull=False) & ~of_play
    wanted = (of_play & Q(round=number)) | (is_news & ~Q(type__in=(Reveal.type, RoundVoided.type)))
    events = _stretch(game_id, 0, through_seq).filter(wanted)
    return events.order_by("-seq").values_list(*_COLUMNS)[:MOST_NEWS_READ]


def latest_bids(game_id: str, number: int) -> list[EventView]:
    """Enough of a round's bids to hold each seat's last one, oldest first."""
    return [EventView(*row) for row in _latest_bids(game_id, number)][::-1]


@prepared
def _latest_bids(game_id: str, number: int) -> Rows:
    bids = Event.objects.filter(game=game_id, round=number, type=BidPlaced.type)
    return bids.order_by("-seq").values_list(*_COLUMNS)[: 2 * MAX_PLAYERS]


def what_put_out(game_id: str, seat: int) -> EventView:
    """The resignation or the reveal by which a seat left the game."""
    events = Event.objects.filter(game=game_id).order_by("seq")
    own = events.filter(type__in=(Resigned.type, Eliminated.type), details__seat=seat)
    [first] = _views(own[:1])
    if first.type == Resigned.type:
        return first
    return _views(events.filter(type=Reveal.type, round=first.round))[-1]


def latest_moves(game_id: str, *, after: int, through_seq: int) -> list[EventView]:
    """The last bids and reveals of this stretch, oldest first."""
    return [EventView(*row) for row in _latest_moves(game_id, after, through_seq)][::-1]


@prepared
def _latest_moves(game_id: str, after: int, through_seq: int) -> Rows:
    moves = _stretch(game_id, after, through_seq).filter(type__in=(BidPlaced.type, Reveal.type))
    return moves.order_by("-seq").values_list(*_COLUMNS)[:MOST_MOVES_READ]
