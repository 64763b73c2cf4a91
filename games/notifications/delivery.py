"""Sends what the outbox owes, under a lease, so that a sender who dies loses nothing."""

import logging
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from threading import BoundedSemaphore

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.preferences import voice_of
from games.background import run_soon
from games.notifications import outbox, preferences, timing
from games.notifications.channels import DeadChannelError, email, push
from games.notifications.models import ABOUT_A_TURN, Channel, Delivery, Device, Kind
from games.projections.notices import Notice, notices_by_id
from games.wording.voice import speaking

logger = logging.getLogger(__name__)

SENDERS: Mapping[str, Callable[[Delivery, Sequence[Notice]], None]] = {
    Channel.EMAIL: email.send,
    Channel.PUSH: push.send,
}

# Each lane has threads of its own, so a mail server that hangs holds up no push, and what has
# failed before holds up nothing that has not.
LANE_THREADS: Mapping[str, int] = {
    Delivery.Lane.EMAIL: 3,
    Delivery.Lane.PUSH: 4,
    Delivery.Lane.RETRY: 3,
}
_lanes = {lane: BoundedSemaphore(threads) for lane, threads in LANE_THREADS.items()}

LEASE = timedelta(minutes=3)
WAITS = tuple(timedelta(seconds=each) for each in (10, 60, 300, 1800, 7200, 21600, 43200))
# A letter holds a code, which is no use after half an hour.
LETTER_WAITS = WAITS[:3]
TAKE_TURNS = timedelta(seconds=1)
SLOW = timedelta(seconds=3)
MOST_IN_A_MESSAGE = 50
DEAD_AFTER_FAILURES, DEAD_AFTER = 8, timedelta(days=3)


def sweep() -> None:
    for lane in set(_due().values_list("lane", flat=True).distinct()):
        run_soon("notices.drain", lane)


def drain(lane: str) -> None:
    if not _lanes[lane].acquire(blocking=False):
        return
    try:
        while first := _due().filter(lane=lane).order_by("due_at").first():
            if batch := _claim(first):
                if _due().filter(lane=lane).exists():
                    # Another thread takes the next, in case this one is slow.
                    run_soon("notices.drain", lane)
                _deliver(batch)
    finally:
        _lanes[lane].release()


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


@transaction.atomic
def _claim(first: Delivery) -> list[Delivery]:
    """Leases it, with all that is due or still gathering for the same address or device."""
    now = timezone.now()
    mine = Delivery.objects.filter(pk=first.pk, due_at__lte=now)
    if first.player_id:
        # Two senders queue here, so that they cannot split one message between them.
        list(Player.objects.select_for_update(no_key=True).filter(pk=first.player_id).only("pk"))
        theirs = Delivery.objects.filter(player=first.player_id, channel=first.channel)
        if theirs.filter(sending=True, due_at__gt=now).exists():
            # One thread to a player, however many notices and devices they have.
            mine.update(due_at=now + TAKE_TURNS, sending=False)
            return []
        gathering = Q(attempts=0, due_at__lte=now + outbox.GATHER)
        mine = theirs.filter(Q(due_at__lte=now) | gathering, device=first.device_id)
    ids = list(mine.select_for_update().values_list("pk", flat=True)[:MOST_IN_A_MESSAGE])
    claimed = Delivery.objects.filter(pk__in=ids)
    claimed.update(due_at=now + LEASE, attempts=F("attempts") + 1, put_off=False, sending=True)
    return list(claimed.select_related("player", "device").order_by("pk"))


def _deliver(batch: list[Delivery]) -> None:
    first, began = batch[0], timezone.now()
    try:
        if first.player is None:
            email.send_letter(first.letter or {})
        else:
            batch, notices = _worth_sending(batch)
            if not batch:
                return
            with speaking(voice_of(first.player)):
                SENDERS[first.channel](first, notices)
    except DeadChannelError:
        _switch_off(batch)
    except Exception as error:  # noqa: BLE001 - one bad message must not hold up the rest
        logger.warning("A notice was not sent", extra={"delivery": first.pk, "error": error})
        _retry_later(batch)
    else:
        _settle(batch, Delivery.Outcome.SENT)
        # One that is merely slow counts one failure, which keeps it out of the quick lane.
        failures = int(timezone.now() - began > SLOW)
        if first.device and (first.device.failures or failures):
            Device.objects.filter(pk=first.device.pk).update(failures=failures, failing_since=None)


def _worth_sending(batch: list[Delivery]) -> tuple[list[Delivery], list[Notice]]:
    """Discards or puts off the rest. The notices come most urgent first, one turn to a table."""
    now = timezone.now()
    notices = notices_by_id([each.notification_id or 0 for each in batch])
    going, said = [], {}
    for delivery in batch:
        notice = notices[delivery.notification_id or 0]
        if timing.is_needless(delivery, notice):
            _settle([delivery], Delivery.Outcome.DISCARDED)
        elif (later := timing.not_before(delivery, notice, now)) > now:
            _rows([delivery]).update(
                due_at=later, attempts=F("attempts") - 1, put_off=True, sending=False
            )
        else:
            going.append(delivery)
            said[notice.game, notice.kind in ABOUT_A_TURN or (notice.kind, repr(notice.detail))] = (
                notice
            )
    return going, sorted(said.values(), key=_urgency)


def _urgency(notice: Notice) -> tuple[bool, bool, datetime]:
    untimed = notice.deadline is None
    return notice.kind not in ABOUT_A_TURN, untimed, notice.deadline or notice.created_at


def _retry_later(batch: list[Delivery]) -> None:
    now, device = timezone.now(), batch[0].device
    for delivery in batch:
        waits = WAITS if delivery.player else LETTER_WAITS
        if delivery.attempts <= len(waits):
            due_at = now + waits[delivery.attempts - 1]
            _rows([delivery]).update(due_at=due_at, lane=Delivery.Lane.RETRY, sending=False)
        else:
            _settle([delivery], Delivery.Outcome.FAILED)
    if device:
        since = device.failing_since or now
        Device.objects.filter(pk=device.pk).update(failures=F("failures") + 1, failing_since=since)
        if device.failures + 1 >= DEAD_AFTER_FAILURES and now - since >= DEAD_AFTER:
            _switch_off(batch)


@transaction.atomic
def _switch_off(batch: list[Delivery]) -> None:
    first = batch[0]
    assert first.player is not None
    _settle(batch, Delivery.Outcome.FAILED)
    if first.device is None:
        preferences.stop_mail(first.player)
        outbox.notify([first.player], kind=Kind.MAIL_OFF)
    elif Device.objects.filter(pk=first.device.pk).delete()[0]:
        outbox.notify([first.player], kind=Kind.PUSH_OFF)


def _settle(batch: list[Delivery], outcome: Delivery.Outcome) -> None:
    _rows(batch).update(due_at=None, outcome=outcome, letter=None, sending=False)


def _rows(batch: list[Delivery]) -> QuerySet[Delivery]:
    return Delivery.objects.filter(pk__in=[each.pk for each in batch])
