"""A player's notices."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Q, QuerySet

from games.accounts.models import Player
from games.notifications.models import Kind, Notification

ABOUT_A_TURN = (Kind.TURN, Kind.REMINDER, Kind.FINAL_WARNING)


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    kind: str
    game: str
    game_name: str
    created_at: datetime
    read: bool
    out_of_date: bool
    """It asked for a move that has since been made."""
    deadline: datetime | None


def notices_of(player: Player, *, before: int | None = None, limit: int) -> list[Notice]:
    notices = Notification.objects.filter(player=player).order_by("-pk")
    return _views((notices.filter(pk__lt=before) if before else notices)[:limit])


def notice(notification_id: int) -> Notice:
    return _views(Notification.objects.filter(pk=notification_id))[0]


def unread_count(player: Player) -> int:
    """Leaves out calls to a turn that has since been played."""
    current = ~Q(kind__in=ABOUT_A_TURN) | Q(version=F("game__version"))
    return Notification.objects.filter(current, player=player, read_at=None).count()


def _views(notifications: QuerySet[Notification]) -> list[Notice]:
    views = []
    for row in notifications.select_related("game"):
        game = row.game
        about_a_turn = row.kind in ABOUT_A_TURN
        still_owed = about_a_turn and game.version == row.version and game.turn is not None
        views.append(
            Notice(
                id=row.pk,
                kind=row.kind,
                game=game.pk,
                game_name=game.name,
                created_at=row.created_at,
                read=row.read_at is not None,
                out_of_date=about_a_turn and not still_owed,
                deadline=game.deadline if still_owed else None,
            )
        )
    return views
