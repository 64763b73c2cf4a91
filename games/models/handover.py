from datetime import UTC, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.identifiers import new_id, new_invite
from games.values.claims import CODE_LENGTH, TIME_TO_OBJECT
from games.values.clubs import HandoverStatus


class Handover(models.Model):
    """A claim on a place in a club, or the offer of one empty chair."""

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
    code = models.CharField(max_length=CODE_LENGTH, blank=True, help_text="Shown to the taker.")
    confirmed_by = models.JSONField(default=list, help_text="The places that have typed the code.")
    confirmed_at = models.DateTimeField(null=True, help_text="When the last one needed did so.")
    is_agreed = models.BooleanField(default=False, help_text="The holder has said yes.")
    is_objected = models.BooleanField(default=False, help_text="The holder has said no.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(name="open_handovers", fields=["id"], condition=models.Q(status="open"))
        ]

    def __str__(self) -> str:
        return f"handover {self.pk}"

    @property
    def passes_at(self) -> datetime | None:
        """The earliest time that the handover can pass, or None for an unconfirmed claim."""
        if self.confirmed_at is None:
            return None
        back = max(self.confirmed_at, self.former.holiday_until or self.confirmed_at)
        if self.member_id:
            return back if self.is_agreed else back + TIME_TO_OBJECT
        if self.is_agreed:
            return self.confirmed_at
        # Only the date of a visit is kept, so this is a day after the end of that date.
        return max(back, datetime.combine(self.former.last_seen + timedelta(days=2), time(0), UTC))

    def may_pass(self, now: datetime) -> bool:
        return self.passes_at is not None and self.passes_at <= now
