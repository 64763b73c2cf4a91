"""A player's notices."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from games.accounts.models import Player
from games.engine.events import Reveal
from games.models import Seat
from games.notifications.models import ABOUT_A_TURN, Kind, Notification
from games.plumbing.prepared import prepared
from games.projections.events import reveals_at
from games.projections.seats import public_seats
from games.values.clocks import Pause


@dataclass(frozen=True, slots=True)
class Notice:
    id: str
    kind: str
    created_at: datetime
    read: bool
    detail: Mapping[str, Any] | None
    game: str | None = None
    game_name: str = ""
    turn_seconds: int | None = None
    out_of_date: bool = False
    """It asks for something that has since been done, or is no longer wanted."""
    deadline: datetime | None = None
    has_bell: bool = False
    round: int | None = None
    """The round that it is about, at a table with a bell."""
    ending: "Ending | None" = None

    @property
    def calls_to_a_turn(self) -> bool:
        return self.kind in ABOUT_A_TURN and self.round is None


@dataclass(frozen=True, slots=True)
class Ending:
    """How the round before ended. The names are today's, so none outlives its account."""

    reveal: Reveal
    names: tuple[str, ...]
    wilds: bool


def notices_of(player: Player, *, before: str = "", limit: int) -> list[Notice]:
    notices = Notification.objects.filter(player=player).order_by("-pk")
    if before:
        notices = notices.filter(pk__lt=notices.filter(public_id=before).values("pk")[:1])
    return _views(notices.select_related("game")[:limit])


def notice_by_id(notification_id: int) -> Notice | None:
    return next(iter(_views(_notification(notification_id))), None)


def unread_count(player: Player) -> int:
    return sum(_unread(player.pk))


@prepared
def _unread(player_id: int) -> QuerySet[Notification, int]:
    """Leaves out calls to a turn that has since been played."""
    current = ~Q(kind__in=ABOUT_A_TURN) | Q(version=F("game__version")) | Q(detail__isnull=False)
    unread = Notification.objects.filter(current, player=player_id, read_at=None)
    return unread.values("player").annotate(count=Count("pk")).values_list("count", flat=True)


def last_looked(player: Player, game_id: str) -> datetime | None:
    return next(iter(_looked_at(game_id, player.pk)), None)


@prepared
def _looked_at(game_id: str, player_id: int) -> QuerySet[Seat, datetime | None]:
    return Seat.objects.filter(game=game_id, player=player_id).values_list("looked_at", flat=True)


@prepared
def _notification(notification_id: int) -> QuerySet[Notification]:
    return Notification.objects.filter(pk=notification_id).select_related("game")


def _views(found: Iterable[Notification]) -> list[Notice]:
    """However many are about rounds, their seats and reveals take two queries."""
    rows = list(found)
    of_rounds = [row for row in rows if row.game and "round" in (row.detail or {})]
    if not of_rounds:
        return list(map(_view, rows))
    seats = defaultdict(list)
    seated = Seat.objects.filter(game__in={row.game_id for row in of_rounds})
    for seat in seated.select_related("player").defer("notes"):
        seats[seat.game_id].append(seat)
    reveals = reveals_at({(row.game_id or "", _reveal_seq(row)) for row in of_rounds})
    return [
        _of_a_round(row, seats[row.game_id or ""], reveals) if row in of_rounds else _view(row)
        for row in rows
    ]


def _reveal_seq(row: Notification) -> int:
    return int((row.detail or {}).get("reveal", 0))


def _of_a_round(
    row: Notification, seats: list[Seat], reveals: Mapping[tuple[str, int], Reveal]
) -> Notice:
    game, number = row.game, (row.detail or {})["round"]
    assert game is not None
    is_open = game.is_in_play and (game.state or {}).get("round") == number
    if is_open and row.kind == Kind.REMINDER and (position := game.position):
        is_open = not any(s.player_id == row.player_id and s.took_part_in(position) for s in seats)
    names = tuple(seat.name for seat in public_seats(game, seats, None))
    reveal = reveals.get((game.pk, _reveal_seq(row)))
    return replace(
        _view(row),
        out_of_date=not is_open and row.kind != Kind.OUT,
        deadline=game.deadline if is_open and row.kind != Kind.OUT else None,
        round=number,
        ending=Ending(reveal, names, game.rules.wilds) if reveal else None,
    )


def _view(row: Notification) -> Notice:
    basics = (row.public_id, row.kind, row.created_at, row.read_at is not None, row.detail)
    if (game := row.game) is None:
        return Notice(*basics)
    turn_is_open = game.version == row.version and game.waits_for_a_person
    overtaken: dict[str, bool] = {
        **dict.fromkeys(ABOUT_A_TURN, not turn_is_open),
        Kind.CLOSING: game.paused != Pause.ASLEEP,
        Kind.AWAY: row.kind == Kind.AWAY
        and not game.seats.filter(player=row.player_id, away=True).exists(),
        Kind.PAUSED: not game.paused,
        Kind.JOINED: game.has_started,
        Kind.REMATCH: game.has_started or game.ended_at is not None,
    }
    return Notice(
        *basics,
        game=game.pk,
        game_name=game.name,
        turn_seconds=game.turn_seconds,
        has_bell=game.has_bell,
        out_of_date=overtaken.get(row.kind, False),
        deadline=game.deadline if row.kind in ABOUT_A_TURN and turn_is_open else None,
    )
