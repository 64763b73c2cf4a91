"""Records what is owed, in the caller's transaction. Nothing here touches the network."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games import changes, limits
from games.accounts.addresses import verified_addresses
from games.accounts.models import Player
from games.background import run_soon
from games.notifications.models import ONCE_A_VERSION, Channel, Delivery, Device, Kind, Notification
from games.notifications.preferences import wants

GATHER = timedelta(seconds=15)
"""How long a notice waits for others to share its message, at most."""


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
) -> list[Delivery]:
    players = [player for player in players if player.is_active]
    if kind in ONCE_A_VERSION:
        # A turn that was paused and resumed can come to the same notice again.
        told = Notification.objects.filter(game=game_id, version=version, kind=kind)
        already = set(told.values_list("player_id", flat=True))
        players = [player for player in players if player.pk not in already]
    if not players:
        return []
    notifications = Notification.objects.bulk_create(
        Notification(player=player, game_id=game_id, kind=kind, version=version, detail=detail)
        for player in players
    )
    topics = [changes.player_topic(player.public_id) for player in players]
    changes.announce("notice", topics, game=game_id)
    owed = _deliveries(notifications)
    for delivery in owed:
        delivery.due_at = timezone.now() + gather
    return _owe(owed, at_once=not gather)


def send_test(player: Player) -> list[str]:
    """The channels that it went by."""
    limits.TEST_NOTICES.spend(player.pk)
    return sorted({delivery.channel for delivery in notify([player], kind=Kind.TEST)})


def post_letter(*, to: str, subject: str, body: str) -> None:
    _owe([Delivery(letter={"to": to, "subject": subject, "body": body})], at_once=True)


def mark_read(player: Player, *, game_id: str | None = None, through: str | None = None) -> None:
    unread = Notification.objects.filter(player=player, read_at=None)
    if game_id is not None:
        unread = unread.filter(game_id=game_id)
    if through is not None:
        newest = Notification.objects.filter(player=player, public_id=through).values("pk")[:1]
        unread = unread.filter(pk__lte=newest)
    # Looking first spares most page views a write lock.
    if unread.exists():
        unread.update(read_at=timezone.now())


def release(player: Player, *, game_id: str) -> None:
    """Has what was put off looked at again now."""
    put_off = Delivery.objects.filter(player=player, notification__game=game_id, put_off=True)
    put_off.filter(due_at__isnull=False).update(due_at=timezone.now())


def _deliveries(notifications: Sequence[Notification]) -> list[Delivery]:
    player_ids = [each.player_id for each in notifications]
    addresses = verified_addresses(player_ids)
    devices = list(Device.objects.filter(player__in=player_ids).only("player_id", "failures"))
    owed = []
    for each in notifications:
        if each.player_id in addresses and wants(each.player, Channel.EMAIL, each.kind):
            owed.append(Delivery(player=each.player, notification=each))
        if wants(each.player, Channel.PUSH, each.kind):
            owed += [
                Delivery(
                    player=each.player,
                    notification=each,
                    channel=Channel.PUSH,
                    device=device,
                    lane=Delivery.Lane.RETRY if device.failures else Delivery.Lane.PUSH,
                )
                for device in devices
                if device.player_id == each.player_id
            ]
    return owed


def _owe(deliveries: list[Delivery], *, at_once: bool) -> list[Delivery]:
    Delivery.objects.bulk_create(deliveries)
    if at_once:
        for lane in {delivery.lane for delivery in deliveries}:
            run_soon("notices.drain", lane)
    return deliveries
