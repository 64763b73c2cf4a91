"""When the system clock is set back, deadlines and other stored times move back with it.

A jump forward looks like an outage, so deadlines are extended. The jump back undoes that.
"""

from datetime import datetime, timedelta

from django.db.models import DateTimeField, F, Prefetch, QuerySet, Value
from django.db.models.functions import Greatest, Least

from games.actions.core import locks
from games.actions.core.handovers import still_open
from games.delivery.leases import LEASE
from games.models import Game, OpenRound, Seat
from games.notifications.models import Delivery, Feed, Post
from games.values.table_timing import TABLE_TIMING_COLUMNS
from games.values.tables import Status
from games.values.timing import TIMING_COLUMNS


def lock_all_that_is_timed(games: QuerySet[Game]) -> None:
    """Locks these games, and the club or table of every open handover."""

    def find() -> locks.Wanted:
        homes = list(still_open().values_list("member__club", "seat__game"))
        return locks.Wanted(
            {club for club, _ in homes if club},
            {*games.values_list("pk", flat=True), *(game for _, game in homes if game)},
        )

    locks.take(find)


def set_back(now: datetime, *, by: timedelta) -> None:
    playing = Game.objects.filter(status=Status.PLAYING)
    ahead = Game.objects.filter(updated_at__gt=now)
    lock_all_that_is_timed(playing | ahead)
    moved = Least(F("confirmed_at") - by, Value(now, DateTimeField()))
    still_open(confirmed_at__gt=now).update(confirmed_at=moved)
    # The JSON columns are not loaded, because they may be damaged.
    clocks = ("turn_seconds", "round_seconds", "game_seconds", "season")
    turns = Prefetch("open_rounds", OpenRound.objects.defer("state"))
    for game in playing.only(*clocks, *TABLE_TIMING_COLUMNS).prefetch_related(turns):
        # The game is made due now, so that the next tick works out its real `due_at`.
        game.timing, game.due_at = game.timing.set_back(now, by, game.bell_seconds), now
        game.save(update_fields=["due_at", *TABLE_TIMING_COLUMNS])
        for current in game.open_rounds.all():
            current.timing = current.timing.set_back(now, by, game.turn_limit)
            current.save(update_fields=TIMING_COLUMNS)
    Seat.objects.filter(missed_at__gt=now).update(missed_at=F("missed_at") - by)
    ahead.update(updated_at=now)
    Seat.objects.filter(looked_at__gt=now).update(looked_at=None)
    earlier = Greatest(F("due_at") - by, Value(now, DateTimeField()))
    Delivery.objects.filter(due_at__gt=now + LEASE).update(due_at=earlier)
    Post.objects.filter(due_at__gt=now).update(due_at=now)
    Feed.objects.filter(not_before__gt=now + LEASE).update(not_before=now)
