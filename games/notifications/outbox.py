"""Records what is owed, in the caller's transaction. Nothing here touches the network."""

from collections.abc import Sequence

from django.utils import timezone

from games import changes
from games.accounts.addresses import verified_addresses
from games.accounts.models import Player
from games.background import run_soon
from games.notifications.models import Delivery, Kind, Notification


def notify(players: Sequence[Player], *, kind: Kind, game_id: str, version: int) -> None:
    if not players:
        return
    player_ids = [player.pk for player in players]
    topics = [changes.player_topic(player.public_id) for player in players]
    changes.announce("notice", topics, game=game_id)
    notifications = Notification.objects.bulk_create(
        Notification(player_id=player_id, game_id=game_id, kind=kind, version=version)
        for player_id in player_ids
    )
    addresses = verified_addresses(player_ids)
    _owe([Delivery(notification=each) for each in notifications if each.player_id in addresses])


def post_letter(*, to: str, subject: str, body: str) -> None:
    _owe([Delivery(letter={"to": to, "subject": subject, "body": body})])


def mark_read(player: Player, *, game_id: str | None = None, through: int | None = None) -> None:
    unread = Notification.objects.filter(player=player, read_at=None)
    if game_id is not None:
        unread = unread.filter(game_id=game_id)
    if through is not None:
        unread = unread.filter(pk__lte=through)
    # Looking first spares most page views a write lock.
    if unread.exists():
        unread.update(read_at=timezone.now())


def _owe(deliveries: list[Delivery]) -> None:
    for delivery in Delivery.objects.bulk_create(deliveries):
        run_soon("mail.deliver", delivery.pk)
