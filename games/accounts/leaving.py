"""Deleting an account. Its row stays, empty, so that other people's games stay whole."""

from django.db import transaction
from django.db.models import Q
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.accounts import browsers
from games.accounts.addresses import remove_address
from games.accounts.models import Player
from games.actions import interventions
from games.actions.table import Table
from games.models import Event, Message, Receipt
from games.moderation.models import Block, Report
from games.notifications.models import Delivery, Notification

NAME = "Deleted player"
KEPT_FIELDS = ("id", "public_id", "created_at", "password")


@transaction.atomic
def delete_account(player: Player) -> None:
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    _scrub_reports(player)
    interventions.withdraw_everywhere(player)
    interventions.rename_tables_of(player)
    spoke_at = sorted(set(Message.objects.filter(player=player).values_list("game", flat=True)))
    for game_id in spoke_at:
        interventions.redraw(Table.lock(game_id))
    Message.objects.filter(player=player).delete()
    Event.objects.filter(actor=player).update(actor=None)
    player.holidays.all().delete()
    player.seats.update(counts=None, rating=None)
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
    tables = Q(game__in=Message.objects.filter(player=player).values("game"))
    made = Q(game__in=Event.objects.filter(seq=1, actor=player).values("game"))
    for report in Report.objects.filter(tables | made):
        evidence = report.evidence
        evidence["talk"] = [line for line in evidence["talk"] if line["player"] != player.public_id]
        evidence["table"] = evidence["table"].replace(player.name, NAME)
        report.save(update_fields=["evidence"])
