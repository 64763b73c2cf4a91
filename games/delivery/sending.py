"""Sends what the outbox owes, and decides what a failure leads to."""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta
from threading import BoundedSemaphore

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.accounts.voices import voice_of
from games.delivery import leases, timing
from games.delivery.channels.email import mail_sender
from games.delivery.channels.registry import CHANNELS
from games.delivery.channels.transport import DeadChannelError, NotSentError, cause_of
from games.delivery.messages import importance
from games.notifications import outbox
from games.notifications.models import Delivery, Destination
from games.plumbing.background import is_stopping, run_soon
from games.plumbing.prepared import prepared
from games.projections.notices import Notice, notice_by_id
from games.wording.voice import speaking

logger = logging.getLogger(__name__)


# Each courier has threads of its own, so a mail server that hangs holds up no push, and what has
# failed before holds up nothing that has not.
COURIER_THREADS: Mapping[str, int] = {
    **{name: CHANNELS[name].threads for name in sorted(CHANNELS)},
    Delivery.Courier.RETRY: 3,
}
_couriers = {courier: BoundedSemaphore(threads) for courier, threads in COURIER_THREADS.items()}

WAITS = tuple(timedelta(seconds=each) for each in (10, 60, 300, 1800, 7200, 21600, 43200))
# A letter holds a code, which is no use after half an hour.
LETTER_WAITS = WAITS[:3]
SLOW = timedelta(seconds=3)
DEAD_AFTER_FAILURES, DEAD_AFTER = 8, timedelta(days=3)


def sweep() -> None:
    for courier in _couriers_with_work(timezone.now()):
        run_soon("notices.drain", courier)


def drain(courier: str) -> None:
    if not _couriers[courier].acquire(blocking=False):
        return
    try:
        while not is_stopping() and (due := _first_two_due(str(courier), timezone.now())):
            if batch := leases.claim(due[0]):
                if due[-1] not in batch:
                    # Another thread takes the next, in case this one is slow.
                    run_soon("notices.drain", courier)
                _deliver(batch)
    finally:
        _couriers[courier].release()


@prepared
def _couriers_with_work(now: datetime) -> QuerySet[Delivery, str]:
    return Delivery.objects.filter(due_at__lte=now).values_list("courier", flat=True).distinct()


@prepared
def _first_two_due(courier: str, now: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.filter(courier=courier, due_at__lte=now).order_by("due_at")[:2]


def _deliver(batch: list[Delivery]) -> None:
    first, began = batch[0], timezone.now()
    try:
        if first.is_letter:
            mail_sender.send_letter(first.letter or {})
        else:
            batch, notices = _worth_sending(batch)
            if not batch:
                return
            with speaking(voice_of(first.address.player)):
                CHANNELS[first.channel].send(first, notices)
    except Exception as error:  # noqa: BLE001 - one bad message must not hold up the rest
        cause = cause_of(error)
        facts = {"delivery": first.pk, "channel": first.channel, "error": error, "cause": cause}
        logger.warning("A notice was not sent", extra=facts)
        Delivery.objects.filter(pk__in=[each.pk for each in batch]).update(cause=cause)
        if not isinstance(error, DeadChannelError):
            _retry_later(batch, error if isinstance(error, NotSentError) else NotSentError(cause))
        elif first.is_letter:
            leases.settle(batch, Delivery.Outcome.FAILED)
        else:
            _switch_off(batch, cause)
    else:
        leases.settle(batch, Delivery.Outcome.SENT)
        # A slow success counts as one failure, which moves the destination to the retry courier.
        failures = int(timezone.now() - began > SLOW)
        if _answers_for_itself(first) and (first.address.failures or failures):
            _row_of(first).update(failures=failures, failing_since=None)


def _worth_sending(batch: list[Delivery]) -> tuple[list[Delivery], list[Notice]]:
    """Discards or puts off what should not go now. Returns the rest, most urgent notice first."""
    now = timezone.now()
    going, said = [], {}
    for delivery in batch:
        notice = notice_by_id(delivery.notification_id or 0)
        if notice is None or timing.is_needless(delivery, notice):
            leases.settle([delivery], Delivery.Outcome.DISCARDED)
        elif (later := timing.not_before(delivery, notice, now)) > now:
            leases.put_off(delivery, later)
        else:
            going.append(delivery)
            about = notice.calls_to_a_turn or (notice.kind, repr(notice.detail))
            said[notice.game, notice.club, about] = notice
    return going, sorted(said.values(), key=_urgency)


def _urgency(notice: Notice) -> tuple[int, bool, datetime]:
    untimed = notice.deadline is None
    return importance(notice), untimed, notice.deadline or notice.created_at


def _retry_later(batch: list[Delivery], error: NotSentError) -> None:
    now, first = timezone.now(), batch[0]
    for delivery in batch:
        waits = LETTER_WAITS if delivery.is_letter else WAITS
        if delivery.attempts <= len(waits):
            asked = min(error.wait or timedelta(0), WAITS[-1])
            leases.retry(delivery, now + max(waits[delivery.attempts - 1], asked))
        else:
            leases.settle([delivery], Delivery.Outcome.FAILED)
    if _answers_for_itself(first) and not error.is_theirs:
        # The fault may be ours, so the destination only moves to the retry courier and cannot die.
        _row_of(first).filter(failures=0).update(failures=1)
    elif _answers_for_itself(first):
        since = first.address.failing_since or now
        _row_of(first).update(failures=F("failures") + 1, failing_since=since)
        if first.address.failures + 1 >= DEAD_AFTER_FAILURES and now - since >= DEAD_AFTER:
            _switch_off(batch, cause_of(error))


@transaction.atomic
def _switch_off(batch: list[Delivery], cause: str) -> None:
    destination, channel = batch[0].address, CHANNELS[batch[0].channel]
    leases.settle(batch, Delivery.Outcome.FAILED)
    if channel.switch_off(destination):
        outbox.notify([destination.player], kind=channel.when_dead, detail={"cause": cause})


def _answers_for_itself(delivery: Delivery) -> bool:
    return not CHANNELS[delivery.channel].is_our_server


def _row_of(delivery: Delivery) -> QuerySet[Destination]:
    return Destination.objects.filter(pk=delivery.address.pk)
