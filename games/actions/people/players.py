"""Making players."""

from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.identifiers import digest
from games.plumbing import limits
from games.projections.access import invites_to_a_place, invites_to_a_seat
from games.values.refusals import Code, RefusedError
from games.wording import voice

DOUBLE_TAP_WINDOW = timedelta(minutes=1)


def create_guest(*, name: str, address: str, key: str = "", invite: str = "") -> Player:
    """The same `key` within a minute gives the same guest, so a double tap seats one person."""
    if not may_sign_up(invite):
        detail = _("This is a private server, and takes new players only by invitation.")
        raise RefusedError(Code.FORBIDDEN, detail)
    limits.NEW_GUESTS.spend(address)
    if not key:
        return _guest(name)
    try:
        with transaction.atomic():
            return _guest(name, signup_key=digest(key))
    except IntegrityError:
        recent = Player.objects.filter(created_at__gte=timezone.now() - DOUBLE_TAP_WINDOW)
        return recent.filter(signup_key=digest(key)).first() or _guest(name)


def may_sign_up(invite: str = "") -> bool:
    return settings.SIGNUPS == "open" or (
        settings.SIGNUPS == "invite" and (invites_to_a_seat(invite) or invites_to_a_place(invite))
    )


def reset_name(player: Player) -> None:
    with voice.speaking(voice.Voice(player.language)):
        player.name, player.name_is_chosen = _("Guest"), False
    player.save(update_fields=["name", "name_is_chosen"])


def _guest(name: str, signup_key: str | None = None) -> Player:
    zone = voice.current().zone
    return Player.objects.create_guest(
        name or _("Guest"),
        name_is_chosen=bool(name),
        language=get_language(),
        time_zone=zone.key if zone else "",
        signup_key=signup_key,
    )
