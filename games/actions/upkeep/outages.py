"""An outage is nobody's fault: turns, bells and claims get back the time that was lost."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, QuerySet, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Greatest
from django.utils import timezone

from games.actions.core.handovers import still_open
from games.actions.upkeep.jumps import lock_all_that_is_timed, set_back
from games.models import Game, Pulse, Seat
from games.plumbing.prepared import prepared
from games.values import quiet_hours
from games.values.clocks import OUTAGE
from games.values.timing import TIMING_COLUMNS

logger = logging.getLogger(__name__)

# The least time between two recorded beats, since each is a write to disk.
BEAT = timedelta(seconds=2)
# An outage this short ignores quiet hours, which would need an update for each game.
BRIEF = timedelta(minutes=5)

ALARMS = ("deadline", "reminder_at", "warning_at")
_NEEDED = (
    *(f"game__{field}" for field in TIMING_COLUMNS),
    *(f"player__{field}" for field in ("time_zone", "quiet_from", "quiet_until")),
)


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
    timed = Game.objects.filter(due_at__isnull=False, deadline__gt=down)
    lock_all_that_is_timed(timed)
    # Nobody could object to a claim while the site was down.
    claims = still_open(seat=None, confirmed_at__lt=up)
    claims.update(confirmed_at=F("confirmed_at") + _overlap("confirmed_at", down, up))
    _add_the_overlap(timed.filter(bell_set_at__lt=up), "bell_set_at", down, up)
    running = timed.filter(round_seconds=None, turn_started_at__lt=up)
    if up - down > BRIEF:
        slow = running.filter(turn_seconds__gte=quiet_hours.SHORTEST_CLOCK)
        sleepers = Seat.objects.filter(game__in=slow, number=F("game__turn")).exclude(
            player__time_zone=""
        )
        damaged = _around_quiet_hours(sleepers, down, up)
        running = running.exclude(pk__in=sleepers.exclude(pk__in=damaged).values("game"))
    _add_the_overlap(running, "turn_started_at", down, up)


def _add_the_overlap(running: QuerySet[Game], since: str, down: datetime, up: datetime) -> None:
    running.update(**{alarm: F(alarm) + _overlap(since, down, up) for alarm in ALARMS})


def _overlap(since: str, down: datetime, up: datetime) -> Combinable:
    began = Greatest(since, Value(down, DateTimeField()))
    return ExpressionWrapper(Value(up, DateTimeField()) - began, DurationField())


def _around_quiet_hours(seats: QuerySet[Seat], down: datetime, up: datetime) -> list[int]:
    """Extends each seat's turn around its quiet hours. Returns the seats that failed."""
    skipped = []
    # The JSON columns are not loaded, because they may be damaged.
    for seat in seats.select_related("game", "player").only(*_NEEDED).iterator():
        try:
            later = _later_alarms(seat, down, up)
        except Exception:
            logger.exception("Quiet hours could not be read", extra={"game": seat.game_id})
            skipped.append(seat.pk)
        else:
            Game.objects.filter(pk=seat.game_id, deadline=seat.game.deadline).update(**later)
    return skipped


def _later_alarms(seat: Seat, down: datetime, up: datetime) -> dict[str, datetime]:
    assert seat.player is not None
    later = seat.game.timing.after_an_outage(down, up, seat.player.quiet_hours)
    return {alarm: at for alarm in ALARMS if (at := getattr(later, alarm))}
