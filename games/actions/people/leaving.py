"""Deleting an account. Its row is blanked but kept, since other people's games point to it."""

from django.db import transaction
from django.db.models import Q

from games.accounts.models import Departure, Player
from games.actions.core import handovers, locks
from games.actions.people import browsers, departures, rows, their_clubs
from games.models import Message
from games.moderation.models import Report
from games.notifications import outbox
from games.notifications.models import Kind
from games.projections.names import tables_named_by
from games.projections.player_rows import APART_FROM_TABLES
from games.values.names import DELETED_NAME

KEPT_FIELDS = ("id", "public_id", "created_at", "password", "is_program")


def delete_account(player: Player) -> None:
    """Works in short steps that are safe to repeat, so housekeeping can finish after a crash."""
    begin_departure(player, into=None)
    their_clubs.leave_all(player)
    _scrub_evidence(player)
    with transaction.atomic():
        _tell_those_who_reported(player)
        Report.objects.filter(subject=player).delete()
    departures.erase_from_tables(player)
    rows.erase_for_deletion(APART_FROM_TABLES, player)
    lock_out(player)
    blank = Player(name=DELETED_NAME, is_active=False)
    for field in Player._meta.concrete_fields:
        if field.name not in KEPT_FIELDS:
            setattr(player, field.attname, getattr(blank, field.attname))
    player.save()
    departures.redraw_their_tables(player)
    Departure.objects.filter(player=player).delete()


@transaction.atomic
def begin_departure(player: Player, *, into: Player | None) -> Departure:
    """Deactivates the player and records the departure. A repeat returns the first record."""
    locks.take_all_of(player)
    Player.objects.filter(pk=player.pk).update(is_active=False)
    handovers.decline(handovers.still_open(taker=player), by=player)
    # Offers of their seats end. Claims on their places go on, so a deletion cannot stop one.
    handovers.decline(handovers.still_open(former=player, member=None))
    return Departure.objects.get_or_create({"into": into}, player=player)[0]


def lock_out(player: Player) -> None:
    """Removes every way to sign in as the player, and the data that only they could read."""
    browsers.sign_out(player, player.browsers.all())
    rows.erase_for_lock_out(player)
    player.set_unusable_password()
    player.is_active = False
    player.save(update_fields=["password", "is_active"])


def _tell_those_who_reported(player: Player) -> None:
    """Tells the senders of open reports about the player that no verdict will come."""
    waiting = Report.objects.filter(subject=player, verdict="").values("reporter")
    outbox.notify(list(Player.objects.filter(pk__in=waiting)), kind=Kind.REPORT_CLOSED)


def _scrub_evidence(player: Player) -> None:
    spoke_at = Message.objects.filter(player=player).values("game")
    made = set(tables_named_by(player).values_list("pk", flat=True))
    about_their_words = Q(game__in=spoke_at) | Q(game__in=made) | Q(club__named_by=player)
    for report in Report.objects.filter(about_their_words):
        evidence = report.evidence
        evidence["talk"] = [line for line in evidence["talk"] if line["player"] != player.public_id]
        club = report.club
        is_kept = club is not None and club.name == evidence["table"]
        if report.game_id in made or (club and not is_kept):
            evidence["table"] = DELETED_NAME
        report.save(update_fields=["evidence"])
        if is_kept and report.about in (Report.About.CLUB_NAME, Report.About.NAME):
            # The club keeps that name, so the report of it still waits for a verdict.
            Report.objects.filter(pk=report.pk, subject=player, verdict="").update(
                subject=None, about=Report.About.CLUB_NAME, evidence=evidence | {"name": ""}
            )
