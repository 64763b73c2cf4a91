"""A sender leases the deliveries that it sends. If it dies, they fall due again later."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.notifications.models import Delivery
from games.notifications.outbox import GATHER
from games.plumbing import writes
from games.plumbing.prepared import prepared

LEASE = timedelta(minutes=3)
TAKE_TURNS = timedelta(seconds=1)
MOST_IN_A_MESSAGE = 50


@transaction.atomic
def claim(first: Delivery) -> list[Delivery]:
    """Leases `first`, and every delivery that is due or soon due for the same destination."""
    now = timezone.now()
    if first.destination_id is None or first.player_id is None:
        # A letter goes alone.
        batch = _if_still_due(first.pk, now)
    else:
        # Locking the player stops two senders from splitting one message between them.
        players = _locked_player(first.player_id)
        if _being_sent(first.player_id, first.channel, now):
            # A player gets one thread on each channel, however many notices and devices they have.
            for waiting in _if_still_due(first.pk, now):
                _change(waiting, due_at=now + TAKE_TURNS, sending=False)
            return []
        batch = _ready(first.destination_id, now, now + GATHER)
        for each in batch:
            [each.player] = [each.address.player] = players
    for each in batch:
        _change(each, due_at=now + LEASE, attempts=each.attempts + 1, put_off=False, sending=True)
    return batch


def put_off(delivery: Delivery, until: datetime) -> None:
    _change(delivery, due_at=until, attempts=delivery.attempts - 1, put_off=True, sending=False)


def retry(delivery: Delivery, at: datetime) -> None:
    _change(delivery, due_at=at, courier=Delivery.Courier.RETRY, sending=False)


def settle(batch: list[Delivery], outcome: Delivery.Outcome) -> None:
    for each in batch:
        _change(each, due_at=None, outcome=outcome, letter=None, sending=False)


def _change(delivery: Delivery, **values: object) -> None:
    """Unlike `save`, this does not fail if the row has been deleted with its player or address."""
    vars(delivery).update(values)
    writes.update(delivery, values)


@prepared
def _if_still_due(delivery_id: int, now: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.select_for_update().filter(pk=delivery_id, due_at__lte=now)


@prepared
def _locked_player(player_id: int) -> QuerySet[Player]:
    return Player.objects.select_for_update(no_key=True).filter(pk=player_id)


@prepared
def _being_sent(player_id: int, channel: str, now: datetime) -> QuerySet[Delivery, int]:
    leased = Delivery.objects.filter(player=player_id, channel=channel, sending=True)
    return leased.filter(due_at__gt=now).values_list("pk", flat=True)[:1]


@prepared
def _ready(destination_id: int, now: datetime, soon: datetime) -> QuerySet[Delivery]:
    locked = Delivery.objects.select_for_update(of=["self"]).select_related("destination")
    ready = locked.filter(
        Q(due_at__lte=now) | Q(attempts=0, due_at__lte=soon), destination=destination_id
    )
    return ready.order_by("pk")[:MOST_IN_A_MESSAGE]
