"""Clearing away what nobody needs any more."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import Departure, Player
from games.actions.clubs import claims, season_steps
from games.actions.core import handovers
from games.actions.people import leaving, merging
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.models import Game, Handover
from games.moderation.models import Report
from games.notifications.models import Post
from games.plumbing import batches
from games.projections.player_rows import PLAYER_ROWS
from games.values.tables import Status

logger = logging.getLogger(__name__)

IDLE_GUEST = STALE_ROOM = timedelta(days=30)
OLD_NEWS = timedelta(days=2)
CUT_SHORT_AFTER = timedelta(minutes=5)
BATCH = 500
"""The most rows that a chore takes one by one in a run."""


def clean_up() -> None:
    """A chore or a row that fails is logged, and holds up no other."""
    now = timezone.now()
    _one_by_one(Departure.objects.filter(began_at__lt=now - CUT_SHORT_AFTER), _finish_departure)
    _one_by_one(claims.lapsed(), _let_lapse)
    with _apart("seasons"):
        season_steps.wake_those_that_wait()
    _delete(Post.objects.filter(due_at__lt=now - OLD_NEWS))
    _one_by_one(_stale_rooms(), _close_room)
    with _apart("codes"):
        spent = Game.objects.filter(code__isnull=False, code_expires_at__lt=now)
        batches.update(spent, code=None, code_expires_at=None)
    _delete(Session.objects.filter(expire_date__lt=now))
    for rows in PLAYER_ROWS:
        if rows.stale:
            _delete(rows.everyones.filter(rows.stale(now)))
    never_played = Game.objects.filter(
        status=Status.CANCELLED, started_at=None, ended_at__lt=now - STALE_ROOM
    )
    _delete(never_played.exclude(Exists(Report.objects.filter(game=OuterRef("pk")))))
    _delete(_guests_who_never_played())


@contextmanager
def _apart(chore: str, row: object = None) -> Iterator[None]:
    try:
        yield
    except Exception:
        logger.exception("A chore failed, and will try again", extra={"chore": chore, "row": row})


def _one_by_one(rows: QuerySet[Any], handle: Callable[[Any], None]) -> None:
    chore = rows.model._meta.label
    with _apart(chore):
        for key in rows.order_by("pk").values_list("pk", flat=True)[:BATCH]:
            # A session's key is a secret, so it is kept out of the log.
            with _apart(chore, None if rows.model is Session else key):
                handle(key)


def _delete(rows: QuerySet[Any]) -> None:
    with _apart(rows.model._meta.label):
        for batch in batches.keys_in_batches(rows):
            try:
                batches.delete(rows.filter(pk__in=batch))
            except Exception:  # noqa: BLE001 - the row that is to blame is found and logged below
                _one_by_one(
                    rows.filter(pk__in=batch), lambda key: batches.delete(rows.filter(pk=key))
                )


def _finish_departure(departure_id: int) -> None:
    for cut_short in Departure.objects.filter(pk=departure_id):
        if cut_short.into:
            merging.merge(guest=cut_short.player, into=cut_short.into)
        else:
            leaving.delete_account(cut_short.player)


@transaction.atomic
def _let_lapse(claim_id: str) -> None:
    claims.lock(Handover.objects.get(pk=claim_id))
    handovers.decline(claims.lapsed().filter(pk=claim_id))


def _stale_rooms() -> QuerySet[Game]:
    return Game.objects.filter(status=Status.WAITING, updated_at__lt=timezone.now() - STALE_ROOM)


@transaction.atomic
def _close_room(game_id: str) -> None:
    table = Table.lock(game_id)
    if _stale_rooms().filter(pk=game_id).exists():
        lifecycle.call_off(table, by="clock")
        table.save()


def _guests_who_never_played() -> QuerySet[Player]:
    """Idle guests with no row that keeps them, such as a sign-in code, a club or a report."""
    idle = Player.objects.filter(last_seen__lt=(timezone.now() - IDLE_GUEST).date(), is_staff=False)
    return idle.filter(
        *(~Exists(rows.of(OuterRef("pk"))) for rows in PLAYER_ROWS if rows.keeps_a_guest)
    )
