"""When the date is set back, whatever was timed by the later date follows it.

A jump forward looks like an outage and gets its credit, which the jump back then takes away.
"""

from datetime import datetime, timedelta

from django.db.models import DateTimeField, F, Value
from django.db.models.functions import Greatest

from games.delivery.leases import LEASE
from games.models import Game, Seat
from games.notifications.models import Delivery, Feed, Post
from games.values.tables import Status
from games.values.timing import TIMING_COLUMNS


def set_back(now: datetime, *, by: timedelta) -> None:
    playing = Game.objects.filter(status=Status.PLAYING).select_for_update().order_by("pk")
    # Without its JSON, which may be damaged.
    for game in playing.only("turn_seconds", "round_seconds", *TIMING_COLUMNS):
        timing = game.timing.set_back(now, by, game.clock_seconds)
        columns = {name: getattr(timing, name) for name in TIMING_COLUMNS}
        # The clock's visit works out when it is next due.
        Game.objects.filter(pk=game.pk).update(due_at=now, **columns)
    Game.objects.filter(updated_at__gt=now).update(updated_at=now)
    Seat.objects.filter(looked_at__gt=now).update(looked_at=None)
    earlier = Greatest(F("due_at") - by, Value(now, DateTimeField()))
    Delivery.objects.filter(due_at__gt=now + LEASE).update(due_at=earlier)
    Post.objects.filter(due_at__gt=now).update(due_at=now)
    Feed.objects.filter(not_before__gt=now + LEASE).update(not_before=now)
