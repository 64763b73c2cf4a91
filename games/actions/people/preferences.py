"""Changing a player's name, language, time zone and other choices."""

from datetime import time
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.moderation.standing import require_may_speak, require_not_reset
from games.notifications import outbox
from games.values import quiet_hours


def check_quiet_hours(begin: time, end: time) -> None:
    if quiet_hours.length(begin, end) > quiet_hours.LONGEST:
        raise ValidationError(_("Quiet hours can last ten hours at most."))


def change(player: Player, **chosen: Any) -> None:
    if "name" in chosen:
        require_may_speak(player)
        if chosen["name"] != player.name:
            require_not_reset(player, chosen["name"])
            chosen["renamed_at"] = timezone.now()
        chosen["name_is_chosen"] = True
    for field, value in chosen.items():
        setattr(player, field, value)
    # `is_active` keeps a change that races with a deletion from refilling the blanked row.
    Player.objects.filter(pk=player.pk, is_active=True).update(**chosen)
    if chosen.keys() & {"quiet_from", "quiet_until", "time_zone"}:
        outbox.release(player, game_id=None)


def guess_time_zone(player: Player, zone: str) -> None:
    """Stores the time zone that a browser reports, unless the player already has one."""
    if Player.objects.filter(pk=player.pk, is_active=True, time_zone="").update(time_zone=zone):
        outbox.release(player, game_id=None)
    player.refresh_from_db(fields=["time_zone"])
