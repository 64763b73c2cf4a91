"""The routes that tell a monitor, or a load balancer, whether this server can run games."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import Min, Q
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from redis import RedisError

from dudo_site.server import workers
from games.models import Game, Pulse
from games.notifications.models import Delivery
from games.plumbing.changes import shared_redis
from games.values.clocks import OUTAGE

Report = dict[str, Any]

# Newer deliveries are not counted: on a quiet server they would reveal that a plan took a turn.
LATE = timedelta(seconds=10)
CLOCK_IS_LATE = timedelta(minutes=1)
STALLED = timedelta(minutes=10)


def healthz(request: HttpRequest) -> JsonResponse:
    return _answer(database=_database, broker=_broker, clock=_clock, outbox=_outbox)


def readyz(request: HttpRequest) -> JsonResponse:
    """Moves need only the database, so nothing else should take a process out of service."""
    return _answer(database=_database)


def _answer(**checks: Callable[[], Report]) -> JsonResponse:
    reports = {name: _tried(check) for name, check in checks.items()}
    healthy = all(report["ok"] for report in reports.values())
    response = JsonResponse({"ok": healthy, **reports}, status=200 if healthy else 503)
    # Without this, Django would log an error each time that a monitor gets a 503.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def _tried(check: Callable[[], Report]) -> Report:
    try:
        return check()
    except (Error, RedisError):
        return {"ok": False}


def _database() -> Report:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return {"ok": True}


def _broker() -> Report:
    if settings.REDIS_URL:
        shared_redis().ping()
    return {"ok": workers.threads_are_alive()}


def _clock() -> Report:
    pulse = Pulse.objects.values_list("at", flat=True).first()
    due = Game.objects.filter(due_at__lte=timezone.now())
    lag = _seconds_since(due.aggregate(oldest=Min("due_at"))["oldest"])
    is_beating = pulse is not None and abs(timezone.now() - pulse) <= OUTAGE
    return {
        "ok": is_beating and lag < CLOCK_IS_LATE.total_seconds(),
        "heartbeat_seconds": pulse and _seconds_since(pulse),
        "lag_seconds": lag,
    }


def _outbox() -> Report:
    late = Q(due_at__lt=timezone.now() - LATE)
    owed = Delivery.objects.filter(due_at__isnull=False)
    lag = _seconds_since(owed.filter(late).aggregate(oldest=Min("due_at"))["oldest"])
    return {
        "ok": lag < STALLED.total_seconds(),
        "depth": owed.filter(late | Q(attempts__gt=0, sending=False)).count(),
        "lag_seconds": lag,
    }


def _seconds_since(moment: datetime | None) -> int:
    return max(0, int((timezone.now() - moment).total_seconds())) if moment else 0
