"""Clearing away what nobody needs any more."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import Departure, Player
from games.actions.clubs import handovers
from games.actions.people import leaving, merging
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.models import Game
from games.moderation.models import Report
from games.notifications.models import Post
from games.plumbing import batches
from games.projections.player_rows import PLAYER_ROWS
from games.values.tables import Status

IDLE_GUEST = STALE_ROOM = timedelta(days=30)
OLD_NEWS = timedelta(days=2)
CUT_SHORT_AFTER = timedelta(minutes=5)
BATCH = 500
"""The most waiting rooms closed in one run."""


def clean_up() -> None:
    now = timezone.now()
    _finish_departures()
    handovers.pass_those_whose_day_is_up()
    batches.delete(Post.objects.filter(due_at__lt=now - OLD_NEWS))
    for game_id in _stale_rooms().values_list("pk", flat=True)[:BATCH]:
        _close_room(game_id)
    batches.delete(Session.objects.filter(expire_date__lt=now))
    for rows in PLAYER_ROWS:
        if rows.stale:
            batches.delete(rows.everyones.filter(rows.stale(now)))
    never_played = Game.objects.filter(
        status=Status.CANCELLED, started_at=None, ended_at__lt=now - STALE_ROOM
    )
    batches.delete(never_played.exclude(Exists(Report.objects.filter(game=OuterRef("pk")))))
    batches.delete(_guests_who_never_played())


def _finish_departures() -> None:
    for cut_short in Departure.objects.filter(began_at__lt=timezone.now() - CUT_SHORT_AFTER):
        if cut_short.into:
            merging.merge(guest=cut_short.player, into=cut_short.into)
        else:
            leaving.delete_account(cut_short.player)


def _stale_rooms() -> QuerySet[Game]:
    return Game.objects.filter(status=Status.WAITING, updated_at__lt=timezone.now() - STALE_ROOM)


@transaction.atomic
def _close_room(game_id: str) -> None:
    table = Table.lock(game_id)
    if _stale_rooms().filter(pk=game_id).exists():
        lifecycle.call_off(table, by="clock")
        table.save()


def _guests_who_never_played() -> QuerySet[Player]:
    """Not those who set up a way back, nor those whom a report or a sanction names."""
    idle = Player.objects.filter(last_seen__lt=(timezone.now() - IDLE_GUEST).date(), is_staff=False)
    return idle.filter(
        *(~Exists(rows.of(OuterRef("pk"))) for rows in PLAYER_ROWS if rows.keeps_a_guest)
    )
