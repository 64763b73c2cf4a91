"""Players' email addresses, which allauth keeps."""

from collections.abc import Iterable

from allauth.account.models import EmailAddress

from games.accounts.models import Player


def as_meant(typed: str) -> str:
    """Without the case, spaces and stops that phones and pasting add."""
    return "".join(typed.split()).strip(".,;<>").lower().removeprefix("mailto:")


def verified_addresses(player_ids: Iterable[int]) -> dict[int, str]:
    verified = EmailAddress.objects.filter(user_id__in=player_ids, verified=True)
    return dict(verified.values_list("user_id", "email"))


def address_of(player: Player) -> str | None:
    return verified_addresses([player.pk]).get(player.pk)


def remove_address(player: Player) -> None:
    EmailAddress.objects.filter(user=player).delete()
