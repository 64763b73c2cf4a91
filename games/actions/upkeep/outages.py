"""An outage is nobody's fault: turns, bells and claims get back the time that was lost."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import (
    DateTimeField,
    DurationField,
    Exists,
    ExpressionWrapper,
    F,
    OuterRef,
    QuerySet,
    Value,
)
from django.db.models.expressions import Combinable
from django.db.models.functions import Greatest
from django.utils import timezone

from games.actions.core.handovers import still_open
from games.actions.upkeep.jumps import lock_all_that_is_timed, set_back
from games.models import Game, OpenRound, Pulse, Seat
from games.plumbing.prepared import prepared
from games.values import quiet_hours
from games.values.clocks import OUTAGE

logger = logging.getLogger(__name__)

# The least time between two recorded beats, since each is a write to disk.
BEAT = timedelta(seconds=2)
# An outage this short ignores quiet hours, which would need an update for each game.
BRIEF = timedelta(minutes=5)

TURN_ALARMS = ("deadline", "reminder_at", "warning_at")
BELL_ALARMS = ("bell_at", "bell_reminder_at")


def take_pulse() -> None:
    """Records that the clock is alive. In the same transaction it credits any outage, once."""
    if any(timedelta(0) <= timezone.now() - last < BEAT for last in _last_beat()):
        return
    with transaction.atomic():
        [pulse] = _locked_pulse() or [Pulse.objects.select_for_update().get_or_create(pk=1)[0]]
        now = timezone.now()
        if now - pulse.at > OUTAGE:
            lost = {"seconds": round((now - pulse.at).total_seconds())}
            logger.warning("The clock was down, and turns get the time back", extra=lost)
            _give_back(pulse.at, now)
        elif pulse.at - now > OUTAGE:
            jump = {"seconds": round((pulse.at - now).total_seconds())}
            logger.warning("The date was set back, and so are the deadlines", extra=jump)
            set_back(now, by=pulse.at - now)
        Pulse.objects.update(at=timezone.now())


@prepared
def _last_beat() -> QuerySet[Pulse, datetime]:
    return Pulse.objects.values_list("at", flat=True)


@prepared
def _locked_pulse() -> QuerySet[Pulse]:
    return Pulse.objects.select_for_update()


def _give_back(down: datetime, up: datetime) -> None:
    """Extends deadlines by the outage. `due_at` is left: an early tick only corrects it."""
    turns = OpenRound.objects.filter(deadline__gt=down, turn_started_at__lt=up)
    bells = Game.objects.filter(due_at__isnull=False, bell_at__gt=down, bell_set_at__lt=up)
    lock_all_that_is_timed(bells | Game.objects.filter(pk__in=turns.values("game")))
    # Nobody could object to a claim while the site was down.
    claims = still_open(seat=None, confirmed_at__lt=up)
    claims.update(confirmed_at=F("confirmed_at") + _overlap("confirmed_at", down, up))
    _add_the_overlap(bells, BELL_ALARMS, "bell_set_at", down, up)
    if up - down > BRIEF:
        slow = turns.filter(game__turn_seconds__gte=quiet_hours.SHORTEST_CLOCK)
        sleeper = Seat.objects.filter(game=OuterRef("game"), number=OuterRef("turn"))
        nightly = slow.filter(Exists(sleeper.exclude(player__time_zone="")))
        damaged = _around_quiet_hours(nightly, down, up)
        turns = turns.exclude(pk__in=nightly.exclude(pk__in=damaged).values("pk"))
    _add_the_overlap(turns, TURN_ALARMS, "turn_started_at", down, up)


def _add_the_overlap(
    running: QuerySet[Any], alarms: Iterable[str], since: str, down: datetime, up: datetime
) -> None:
    running.update(**{alarm: F(alarm) + _overlap(since, down, up) for alarm in alarms})


def _overlap(since: str, down: datetime, up: datetime) -> Combinable:
    began = Greatest(since, Value(down, DateTimeField()))
    return ExpressionWrapper(Value(up, DateTimeField()) - began, DurationField())


def _around_quiet_hours(turns: QuerySet[OpenRound], down: datetime, up: datetime) -> list[int]:
    """Extends each turn around its player's quiet hours. Returns the rounds that failed."""
    seats = Seat.objects.filter(game__in=turns.values("game")).select_related("player")
    nights = ("player__time_zone", "player__quiet_from", "player__quiet_until")
    # The JSON columns are not loaded, because they may be damaged.
    players = {(s.game_id, s.number): s.player for s in seats.only("game", "number", *nights)}
    skipped = []
    for current in turns.defer("state"):
        try:
            player = players[current.game_id, current.turn]
            assert player is not None
            current.timing = current.timing.after_an_outage(down, up, player.quiet_hours)
        except Exception:
            logger.exception("Quiet hours could not be read", extra={"game": current.game_id})
            skipped.append(current.pk)
        else:
            current.save(update_fields=TURN_ALARMS)
    return skipped
