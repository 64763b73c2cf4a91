"""Queues notices and mail in the caller's transaction. Nothing here touches the network."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.notifications.destinations import reach_of
from games.notifications.models import ONCE_A_VERSION, Delivery, Kind, Notification
from games.notifications.notice_choices import wants
from games.plumbing import changes, limits, writes
from games.plumbing.background import run_soon
from games.plumbing.prepared import prepared

GATHER = timedelta(seconds=15)
"""How long a notice waits for others to share its message, at most."""
NOT_AGAIN_WITHIN = timedelta(hours=1)
"""A turn's pause and resume notices are not repeated within this time, however often it pauses."""


def gather_for(turn_seconds: int | None) -> timedelta:
    if turn_seconds is None:
        return GATHER
    return min(GATHER, timedelta(seconds=turn_seconds / 20)) if turn_seconds >= 60 else timedelta(0)


def notify(
    players: Sequence[Player],
    *,
    kind: Kind,
    game_id: str | None = None,
    version: int = 0,
    gather: timedelta = timedelta(0),
    detail: dict[str, Any] | None = None,
    club_id: str | None = None,
) -> list[Delivery]:
    players = [player for player in players if player.is_active]
    if not players:
        return []
    owed = []
    for player in players:
        notice = Notification(
            player=player,
            game_id=game_id,
            club_id=club_id,
            kind=kind,
            version=version,
            detail=detail,
        )
        writes.insert(notice)
        owed += _deliveries(notice)
    topics = [changes.player_topic(player.public_id) for player in players]
    changes.announce("notice", topics, game=game_id)
    for delivery in owed:
        delivery.due_at = timezone.now() + gather
    return _owe(owed, at_once=not gather)


def yet_to_hear(players: list[Player], kind: Kind, *, game_id: str, version: int) -> list[Player]:
    """Leaves out players who already had this notice, as can happen when a turn resumes."""
    if kind in ONCE_A_VERSION:
        told = set(_told(game_id, version, kind.value))
    elif kind in (Kind.PAUSED, Kind.RESUMED):
        lately = Notification.objects.filter(created_at__gt=timezone.now() - NOT_AGAIN_WITHIN)
        told = set(
            lately.filter(game=game_id, version=version, kind=kind).values_list("player", flat=True)
        )
    else:
        return players
    return [player for player in players if player.pk not in told]


def send_test(player: Player) -> list[str]:
    """Sends a test notice, and returns the channels that it was queued on."""
    limits.TEST_NOTICES.spend(player.pk)
    if not any(wants(player, each.channel, Kind.TEST) for each in reach_of(player)):
        return []
    return sorted({delivery.channel for delivery in notify([player], kind=Kind.TEST)})


def post_letter(*, to: str, subject: str, body: str) -> None:
    _owe([Delivery(letter={"to": to, "subject": subject, "body": body})], at_once=True)


def mark_read(player: Player, *, game_id: str | None = None, through: str | None = None) -> None:
    # Checking first means that most page views take no write lock.
    if game_id is not None and not _one_unread(player.pk, game_id):
        return
    unread = Notification.objects.filter(player=player, read_at=None)
    if game_id is not None:
        unread = unread.filter(game_id=game_id)
    if through is not None:
        newest = Notification.objects.filter(player=player, public_id=through).values("pk")[:1]
        unread = unread.filter(pk__lte=newest)
    if game_id is not None or unread.exists():
        unread.update(read_at=timezone.now())


@prepared
def _one_unread(player_id: int, game_id: str) -> QuerySet[Notification, int]:
    unread = Notification.objects.filter(player=player_id, game=game_id, read_at=None)
    return unread.order_by().values_list("pk", flat=True)[:1]


def release(player: Player, *, game_id: str | None) -> None:
    """Makes postponed deliveries due now: those for one game, or all if `game_id` is None."""
    put_off = Delivery.objects.filter(player=player, put_off=True, due_at__isnull=False)
    (put_off.filter(notification__game=game_id) if game_id else put_off).update(
        due_at=timezone.now()
    )


def _deliveries(notice: Notification) -> list[Delivery]:
    return [
        Delivery(
            player=notice.player,
            notification=notice,
            channel=each.channel,
            destination_id=each.destination_id,
            courier=Delivery.Courier.RETRY if each.failures else each.channel,
        )
        for each in reach_of(notice.player)
        if wants(notice.player, each.channel, notice.kind)
    ]


@prepared
def _told(game_id: str, version: int, kind: str) -> QuerySet[Notification, int]:
    told = Notification.objects.filter(game=game_id, version=version, kind=kind)
    return told.values_list("player_id", flat=True)


def _owe(deliveries: list[Delivery], *, at_once: bool) -> list[Delivery]:
    for delivery in deliveries:
        writes.insert(delivery)
    if at_once:
        for courier in {delivery.courier for delivery in deliveries}:
            run_soon("notices.drain", courier)
    return deliveries
