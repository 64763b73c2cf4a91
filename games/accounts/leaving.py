"""Deleting an account. Its row stays, empty, so that other people's games stay whole."""

from django.db import transaction
from django.db.models import Q
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.accounts import browsers
from games.accounts.addresses import remove_address
from games.accounts.models import Player
from games.actions import departures, interventions
from games.models import Message, Receipt
from games.moderation.models import Block, Report
from games.notifications.models import Delivery, Notification

NAME = "Deleted player"
KEPT_FIELDS = ("id", "public_id", "created_at", "password")


@transaction.atomic
def delete_account(player: Player) -> None:
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    _scrub_reports(player)
    departures.erase_from_tables(player)
    player.holidays.all().delete()
    player.sanctions.all().delete()
    lock_out(player)
    blank = Player(name=NAME, is_active=False)
    for field in Player._meta.concrete_fields:
        if field.name not in KEPT_FIELDS:
            setattr(player, field.attname, getattr(blank, field.attname))
    player.save()


def lock_out(player: Player) -> None:
    """Takes away every way in, and all that only they could read."""
    browsers.sign_out(player, player.browsers.all())
    remove_address(player)
    for owned in (player.tokens, player.codes, player.devices):
        owned.all().delete()
    for model in (Delivery, Notification, Receipt):
        model.objects.filter(player=player).delete()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    player.seats.update(notes="", plan=None, looked_at=None)
    player.groups.clear()
    TOTPDevice.objects.filter(user=player).delete()
    player.set_unusable_password()
    player.is_active = False
    player.save(update_fields=["password", "is_active"])


def _scrub_reports(player: Player) -> None:
    Report.objects.filter(subject=player).delete()
    Report.objects.filter(reporter=player).update(reason="")
    spoke_at = Message.objects.filter(player=player).values("game")
    made = set(interventions.made_by(player).values_list("pk", flat=True))
    for report in Report.objects.filter(Q(game__in=spoke_at) | Q(game__in=made)):
        evidence = report.evidence
        evidence["talk"] = [line for line in evidence["talk"] if line["player"] != player.public_id]
        if report.game_id in made:
            evidence["table"] = NAME
        report.save(update_fields=["evidence"])
