"""Deleting an account. Its row stays, empty, so that other people's games stay whole."""

from django.db import transaction
from django.db.models import Q

from games.accounts.models import Departure, Player
from games.actions.core import handovers, locks
from games.actions.people import browsers, departures, rows, their_clubs, their_tables
from games.models import Message
from games.moderation.models import Report
from games.notifications import outbox
from games.notifications.models import Kind
from games.projections.player_rows import APART_FROM_TABLES
from games.values.names import DELETED_NAME

KEPT_FIELDS = ("id", "public_id", "created_at", "password")


def delete_account(player: Player) -> None:
    """In short steps, each safe to take again."""
    begin_departure(player, into=None)
    _scrub_evidence(player)
    with transaction.atomic():
        _tell_those_who_reported(player)
        Report.objects.filter(subject=player).delete()
    their_clubs.leave_all(player)
    departures.erase_from_tables(player)
    rows.erase_for_deletion(APART_FROM_TABLES, player)
    lock_out(player)
    blank = Player(name=DELETED_NAME, is_active=False)
    for field in Player._meta.concrete_fields:
        if field.name not in KEPT_FIELDS:
            setattr(player, field.attname, getattr(blank, field.attname))
    with transaction.atomic():
        player.save()
        Departure.objects.filter(player=player).delete()


@transaction.atomic
def begin_departure(player: Player, *, into: Player | None) -> Departure:
    """From here on the player can do nothing, and the rest is owed. A second gives the first."""
    locks.take_all_of(player)
    Player.objects.filter(pk=player.pk).update(is_active=False)
    handovers.decline(handovers.still_open(taker=player), by=player)
    # A claim on their place goes on, or leaving would be a way to stop it.
    handovers.decline(handovers.still_open(former=player, member=None))
    return Departure.objects.get_or_create({"into": into}, player=player)[0]


def lock_out(player: Player) -> None:
    """Takes away every way in, and all that only they could read."""
    browsers.sign_out(player, player.browsers.all())
    rows.erase_for_lock_out(player)
    player.set_unusable_password()
    player.is_active = False
    player.save(update_fields=["password", "is_active"])


def _tell_those_who_reported(player: Player) -> None:
    """Their reports go with the account, and no verdict will ever come."""
    waiting = Report.objects.filter(subject=player, verdict="").values("reporter")
    outbox.notify(list(Player.objects.filter(pk__in=waiting)), kind=Kind.REPORT_CLOSED)


def _scrub_evidence(player: Player) -> None:
    spoke_at = Message.objects.filter(player=player).values("game")
    made = set(their_tables.named_by(player).values_list("pk", flat=True))
    about_their_words = Q(game__in=spoke_at) | Q(game__in=made) | Q(club__named_by=player)
    for report in Report.objects.filter(about_their_words):
        evidence = report.evidence
        evidence["talk"] = [line for line in evidence["talk"] if line["player"] != player.public_id]
        if report.game_id in made or report.club_id:
            evidence["table"] = DELETED_NAME
        report.save(update_fields=["evidence"])
