"""The addresses that a player has given for their own notices."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.delivery.channels.services import addresses
from games.identifiers import digest
from games.notifications import notice_choices
from games.notifications.models import Channel, Destination
from games.plumbing import limits
from games.values.refusals import invalid

MOST_HOOKS = 3


def hooks_of(player: Player) -> QuerySet[Destination]:
    return player.destinations.filter(channel=Channel.HOOK).order_by("pk")


def add(player: Player, *, service: str, address: str) -> Destination:
    """Adds an address for this player. Two players may have the same one, as on a shared phone."""
    endpoint = addresses.checked(service, address)
    if again := hooks_of(player).filter(endpoint=endpoint, service=service).first():
        return again
    if hooks_of(player).count() >= MOST_HOOKS:
        detail = _("There can be %(most)d at most. Remove one first.") % {"most": MOST_HOOKS}
        raise invalid("address", detail)
    limits.NEW_HOOKS.spend(player.pk)
    notice_choices.switch_on(player, Channel.HOOK)
    facts = {"service": service, "endpoint": endpoint, "secret": addresses.new_secret(service)}
    return Destination.objects.get_or_create(
        {"player": player, "channel": Channel.HOOK, **facts},
        digest=digest(f"{player.pk} {service} {endpoint}"),
    )[0]
