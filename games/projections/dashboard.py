"""What a moderator wants to know first."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player
from games.models import Game, OpenRound, Pulse
from games.moderation.models import Report
from games.notifications.models import Delivery, Feed
from games.values.clocks import OUTAGE
from games.values.tables import Status

MOST_CAUSES = 10
FEED = "feed"


@dataclass(frozen=True, slots=True)
class Tile:
    label: str
    figure: object
    alarming: bool = False
    link: str = ""


def overdue(games: QuerySet[Game]) -> QuerySet[Game]:
    """Filters by the public deadline. Comparing `due_at` with the time would reveal a plan."""
    now = timezone.now()
    late = Exists(OpenRound.objects.filter(game=OuterRef("pk"), deadline__lt=now))
    return games.filter(Q(bell_at__lt=now) | late, due_at__isnull=False)


def reports_for(staff: Player | None) -> QuerySet[Report]:
    """Hides reports about this moderator, so that they cannot learn who reported them."""
    reports = Report.objects.all()
    return reports if staff is None or staff.is_superuser else reports.exclude(subject=staff)


def failing_deliveries() -> QuerySet[Delivery]:
    retrying = Q(due_at__isnull=False, courier=Delivery.Courier.RETRY, attempts__gt=0)
    failed = Q(outcome=Delivery.Outcome.FAILED, created_at__gt=timezone.now() - timedelta(days=2))
    return Delivery.objects.filter(retrying | failed)


def causes_of_failure() -> list[tuple[str, str, int]]:
    """Counts failures by channel and cause. It names no player, since that could reveal a plan."""
    counted = failing_deliveries().values_list("channel", "cause").annotate(count=Count("pk"))
    feeds = Feed.objects.filter(is_off=False, failures__gt=0).values_list("cause")
    of_feeds = feeds.annotate(count=Count("pk")).order_by("-count")[:MOST_CAUSES]
    return [*counted.order_by("-count")[:MOST_CAUSES], *((FEED, *each) for each in of_feeds)]


def tiles(staff: Player | None = None) -> list[Tile]:
    now, games = timezone.now(), reverse("admin:games_game_changelist")
    reports = reports_for(staff).filter(verdict="").count()
    playing = Game.objects.filter(status=Status.PLAYING).count()
    late = overdue(Game.objects.all()).count()
    failing = failing_deliveries().count()
    pulse = Pulse.objects.first()
    silence = now - pulse.at if pulse else None
    return [
        Tile("Open reports", reports, reports > 0, reverse("admin:moderation_report_changelist")),
        Tile("Active games", playing, link=f"{games}?status__exact=playing"),
        Tile("Overdue turns", late, late > 0, f"{games}?clock=overdue"),
        Tile("Failing notices", failing, failing > 0),
        Tile(
            "Worker's last heartbeat",
            "never" if silence is None else f"{silence.total_seconds():.0f} s ago",
            silence is None or abs(silence) > OUTAGE,
        ),
    ]
