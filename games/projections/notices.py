"""A player's notices."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from games.accounts.models import Player
from games.models import Seat
from games.notifications.models import ABOUT_A_TURN, Kind, Notification
from games.plumbing.prepared import prepared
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


def notices_of(player: Player, *, before: str = "", limit: int) -> list[Notice]:
    notices = Notification.objects.filter(player=player).order_by("-pk")
    if before:
        notices = notices.filter(pk__lt=notices.filter(public_id=before).values("pk")[:1])
    return [_view(row) for row in notices.select_related("game")[:limit]]


def notice_by_id(notification_id: int) -> Notice | None:
    return next(map(_view, _notification(notification_id)), None)


def unread_count(player: Player) -> int:
    return sum(_unread(player.pk))


@prepared
def _unread(player_id: int) -> QuerySet[Notification, int]:
    """Leaves out calls to a turn that has since been played."""
    current = ~Q(kind__in=ABOUT_A_TURN) | Q(version=F("game__version"))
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
        out_of_date=overtaken.get(row.kind, False),
        deadline=game.deadline if row.kind in ABOUT_A_TURN and turn_is_open else None,
    )
