"""An outage is nobody's fault: running turns get back the time in which the clock was down."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Game, Pulse

logger = logging.getLogger(__name__)

OUTAGE = timedelta(seconds=15)
# Each beat is a write to disk, so not every call makes one.
BEAT = timedelta(seconds=2)


def take_pulse() -> None:
    """Notes that the clock is alive. The gap and its credit commit together, so it counts once."""
    last = Pulse.objects.values_list("at", flat=True).first()
    if last and timedelta(0) <= timezone.now() - last < BEAT:
        return
    with transaction.atomic():
        pulse, _created = Pulse.objects.select_for_update().get_or_create(pk=1)
        now = timezone.now()
        if now - pulse.at > OUTAGE:
            credited = _give_back(pulse.at, now)
            logger.warning(
                "The clock was down for %s, given back to %d turns", now - pulse.at, credited
            )
        pulse.at = timezone.now()
        pulse.save()


def _give_back(down: datetime, up: datetime) -> int:
    began = Greatest("turn_started_at", Value(down, DateTimeField()))
    overlap = ExpressionWrapper(Value(up, DateTimeField()) - began, DurationField())
    running = Game.objects.filter(due_at__isnull=False, deadline__gt=down, turn_started_at__lt=up)
    # `due_at` stays: the early visit finds nothing to do but put it right.
    return running.update(
        **{field: F(field) + overlap for field in ("deadline", "reminder_at", "warning_at")}
    )
