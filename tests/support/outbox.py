from django.utils import timezone

from games.delivery import feeds
from games.delivery import sending as delivery


def send_what_is_due():
    """What the notices worker would do, for tests that run without one."""
    for courier in delivery.COURIER_THREADS:
        delivery.drain(courier)
    for feed_id in feeds.due(timezone.now()):
        feeds.send(feed_id)
