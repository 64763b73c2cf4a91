"""Clearing away what nobody needs any more."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import Browser, Player, SignInCode
from games.actions import lifecycle
from games.actions.table import Table
from games.choices import Status
from games.models import Game, Receipt
from games.moderation.models import Report
from games.notifications.models import Delivery, Notification

IDLE_GUEST = STALE_ROOM = OLD_RECEIPT = timedelta(days=30)
OLD_NOTICE = timedelta(days=90)
OLD_DELIVERY = timedelta(days=7)
# Small steps, so that no move waits long for the write lock.
BATCH = 500


def clean_up() -> None:
    now = timezone.now()
    for game_id in _stale_rooms().values_list("pk", flat=True)[:BATCH]:
        _close_room(game_id)
    _delete(Delivery.objects.filter(due_at=None, created_at__lt=now - OLD_DELIVERY))
    _delete(Notification.objects.filter(created_at__lt=now - OLD_NOTICE))
    _delete(Receipt.objects.filter(created_at__lt=now - OLD_RECEIPT))
    _delete(SignInCode.objects.filter(expires_at__lt=now))
    _delete(Session.objects.filter(expire_date__lt=now))
    _delete(Browser.objects.exclude(Exists(Session.objects.filter(pk=OuterRef("session_key")))))
    never_played = Game.objects.filter(
        status=Status.CANCELLED, started_at=None, ended_at__lt=now - STALE_ROOM
    )
    _delete(never_played.exclude(Exists(Report.objects.filter(game=OuterRef("pk")))))
    _delete(_guests_who_never_played())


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
    unattached = idle.filter(seats=None, emailaddress=None, codes=None, sanctions=None)
    reported = Report.objects.filter(subject=OuterRef("pk"))
    reporting = Report.objects.filter(reporter=OuterRef("pk"))
    return unattached.exclude(Exists(reported)).exclude(Exists(reporting))


def _delete(rows: QuerySet[Any]) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        rows.filter(pk__in=batch).delete()
