"""Making players."""

from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.accounts.models import Browser, Player
from games.identifiers import digest
from games.plumbing import limits
from games.projections.access import invites_to_a_place, invites_to_a_seat
from games.values.refusals import Code, RefusedError
from games.wording import voice

LOST_COOKIE_WINDOW = timedelta(days=1)


def create_guest(
    *, name: str, address: str, key: str = "", invite: str = "", program: bool = False
) -> Player:
    """The same `key` gives the same guest until `forget_signup`, so a repeat seats one person."""
    if not may_sign_up(invite):
        detail = _("This is a private server, and takes new players only by invitation.")
        raise RefusedError(Code.FORBIDDEN, detail)
    limits.NEW_GUESTS.spend(address)
    if not key:
        return _guest(name, is_program=program)
    try:
        with transaction.atomic():
            return _guest(name, signup_key=digest(key))
    except IntegrityError:
        earlier = Player.objects.filter(signup_key=digest(key))
        since = timezone.now() - LOST_COOKIE_WINDOW
        return earlier.filter(created_at__gte=since, is_active=True).first() or _guest(name)


def undelivered_session(key: str) -> str | None:
    """That of the guest who was made under this key, if their browser has never used it."""
    since = timezone.now() - LOST_COOKIE_WINDOW
    theirs = Browser.objects.filter(player__signup_key=digest(key), player__created_at__gte=since)
    return theirs.values_list("session_key", flat=True).first()


def forget_signup(player_id: int) -> None:
    """Their browser has its session, and from now on nothing else stands in for that."""
    Player.objects.filter(pk=player_id).update(signup_key=None)


def may_sign_up(invite: str = "") -> bool:
    return settings.SIGNUPS == "open" or (
        settings.SIGNUPS == "invite" and (invites_to_a_seat(invite) or invites_to_a_place(invite))
    )


def reset_name(player: Player) -> None:
    with voice.speaking(voice.Voice(player.language)):
        player.name, player.name_is_chosen = _("Guest"), False
    player.save(update_fields=["name", "name_is_chosen"])


def _guest(name: str, signup_key: str | None = None, *, is_program: bool = False) -> Player:
    zone = voice.current().zone
    return Player.objects.create_guest(
        name or _("Guest"),
        name_is_chosen=bool(name),
        language=get_language(),
        time_zone=zone.key if zone else "",
        signup_key=signup_key,
        is_program=is_program,
    )
