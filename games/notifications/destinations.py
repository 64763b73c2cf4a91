"""Where each player can be reached."""

from typing import Any, NamedTuple

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.accounts.models import Player
from games.identifiers import digest
from games.notifications.models import Channel, Destination
from games.plumbing.prepared import prepared


class Reach(NamedTuple):
    destination_id: int
    channel: str
    failures: int


@transaction.atomic
def add(player: Player, channel: str, endpoint: str, *, most: int, **keys: str) -> Destination:
    """Adds an address, taking it from any other player, and keeps the channel's newest `most`."""
    wanted: dict[str, Any] = {"player": player, "channel": channel, "endpoint": endpoint, **keys}
    destination, _created = Destination.objects.get_or_create(wanted, digest=digest(endpoint))
    if any(getattr(destination, field) != value for field, value in wanted.items()):
        destination.delete()
        return add(player, channel, endpoint, most=most, **keys)
    newest_first = player.destinations.filter(channel=channel).order_by("-pk")
    Destination.objects.filter(
        pk__in=list(newest_first.values_list("pk", flat=True)[most:])
    ).delete()
    return destination


def remove(player: Player, endpoint: str) -> None:
    player.destinations.filter(digest=digest(endpoint)).delete()


def reach_of(player: Player) -> list[Reach]:
    """The player's destinations. Mail is one exactly while allauth has a verified address."""
    rows = _destinations(player.pk)
    found = [Reach(*row[1:]) for row in rows if row[1]]
    if not any(has_address for has_address, *_ in rows):
        return [each for each in found if each.channel != Channel.EMAIL]
    if all(each.channel != Channel.EMAIL for each in found):
        own = {"player": player, "channel": Channel.EMAIL}
        mailbox, _created = Destination.objects.get_or_create(own, digest=f"email:{player.pk}")
        found.append(Reach(mailbox.pk, mailbox.channel, mailbox.failures))
    return found


@prepared
def _destinations(player_id: int) -> QuerySet[Player, tuple[Any, ...]]:
    """One row for each destination, or one row of nulls if the player has none."""
    address = Exists(EmailAddress.objects.filter(user=OuterRef("pk"), verified=True))
    return Player.objects.filter(pk=player_id).values_list(
        address, "destinations", "destinations__channel", "destinations__failures"
    )
