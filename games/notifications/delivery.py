"""Sends what the outbox owes, under a lease, so that a sender who dies loses nothing."""

import logging
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.notifications import email
from games.notifications.models import Delivery

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=3)
WAITS = tuple(timedelta(seconds=each) for each in (10, 60, 300, 1800, 7200, 21600, 43200))
# A letter holds a code, which is no use after half an hour.
LETTER_WAITS = WAITS[:3]
SWEEP_BATCH = 100


def sweep() -> None:
    due = Delivery.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for delivery_id in list(due.values_list("pk", flat=True)[:SWEEP_BATCH]):
        deliver(delivery_id)


def deliver(delivery_id: int) -> None:
    row = Delivery.objects.filter(pk=delivery_id)
    now = timezone.now()
    if not row.filter(due_at__lte=now).update(due_at=now + LEASE, attempts=F("attempts") + 1):
        return
    delivery = row.select_related("notification").get()
    try:
        message = email.compose(delivery)
        if message:
            message.send()
        outcome = Delivery.Outcome.SENT if message else Delivery.Outcome.DISCARDED
    except Exception as error:  # noqa: BLE001 - one bad message must not hold up the rest
        # Only the kind of error, since an SMTP server's words repeat the address.
        logger.warning("Mail %d was not sent: %s", delivery_id, type(error).__name__)
        waits = WAITS if delivery.notification else LETTER_WAITS
        if delivery.attempts <= len(waits):
            row.update(due_at=timezone.now() + waits[delivery.attempts - 1])
            return
        outcome = Delivery.Outcome.FAILED
    row.update(due_at=None, outcome=outcome, letter=None)
