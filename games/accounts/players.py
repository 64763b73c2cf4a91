"""Making and renaming players."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from games import limits
from games.accounts.models import Player
from games.identifiers import digest

DOUBLE_TAP_WINDOW = timedelta(minutes=1)


def create_guest(*, name: str, address: str, key: str = "") -> Player:
    """The same `key` within a minute gives the same guest, so a double tap seats one person."""
    limits.NEW_GUESTS.spend(address)
    if not key:
        return Player.objects.create_guest(name)
    try:
        with transaction.atomic():
            return Player.objects.create_guest(name, signup_key=digest(key))
    except IntegrityError:
        recent = Player.objects.filter(created_at__gte=timezone.now() - DOUBLE_TAP_WINDOW)
        return recent.filter(signup_key=digest(key)).first() or Player.objects.create_guest(name)


def rename(player: Player, name: str) -> None:
    player.name = name
    player.save(update_fields=["name"])
