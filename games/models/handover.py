from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.identifiers import new_id, new_invite
from games.values.clubs import HandoverStatus


class Handover(models.Model):
    """A place in a club, or one seat, on its way from one player to another."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    member = models.ForeignKey("games.Member", models.CASCADE, null=True, related_name="+")
    seat = models.ForeignKey("games.Seat", models.CASCADE, null=True, related_name="+")
    former = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    taker = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Empty while a seat is on offer.",
    )
    invite = models.CharField(max_length=32, unique=True, default=new_invite)
    status = models.CharField(max_length=16, choices=HandoverStatus, default=HandoverStatus.OPEN)
    is_confirmed = models.BooleanField(default=False, help_text="By an organiser, or the host.")
    is_agreed = models.BooleanField(default=False, help_text="By the former holder.")
    undoes = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    notes = models.JSONField(default=dict, help_text="The former holder's, by game. Secret.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"handover {self.pk}"

    @property
    def protected_until(self) -> datetime:
        """Only the date of a visit is kept, so this is a day after the end of that date."""
        return datetime.combine(self.former.last_seen + timedelta(days=2), time(0), UTC)
