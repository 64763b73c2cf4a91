"""Players' email addresses, which allauth keeps."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import QuerySet

from games.accounts.models import Player
from games.plumbing.prepared import prepared
from games.values.names import without_debris


def as_meant(typed: str) -> str:
    """Lower-cases an address and drops the spaces and punctuation that pasting adds."""
    return "".join(without_debris(typed).split()).strip(".,;<>").lower().removeprefix("mailto:")


def address_of(player: Player) -> str | None:
    return next(iter(_verified_address(player.pk)), None)


def remove_address(player: Player) -> None:
    EmailAddress.objects.filter(user=player).delete()


@prepared
def _verified_address(player_id: int) -> QuerySet[Any, str]:
    verified: QuerySet[Any] = EmailAddress.objects.filter(user=player_id, verified=True)
    return verified.values_list("email", flat=True)
