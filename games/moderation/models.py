from typing import Any, TypedDict

from django.conf import settings
from django.db import models
from django.utils import timezone

REASON_LENGTH = 500


class Block(models.Model):
    blocker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_block", fields=["blocker", "blocked"])]
        default_permissions = ()

    def __str__(self) -> str:
        return f"block {self.pk}"


class Verdict(models.TextChoices):
    DISMISS = "dismiss"
    WARN = "warn"
    HIDE_MESSAGE = "hide_message", "Hide the message"
    RESET_NAME = "reset_name", "Reset the name"
    MUTE = "mute"
    SUSPEND = "suspend"
    BAN = "ban"


TAKE_BACK_WHAT_WAS_REPORTED = (Verdict.MUTE, Verdict.SUSPEND, Verdict.BAN)
"""Each of these verdicts also hides the reported message, or resets the reported name."""


class Report(models.Model):
    class About(models.TextChoices):
        MESSAGE = "message"
        NAME = "name", "One of two names"
        PLAYER = "player"
        PLAYER_NAME = "player_name", "Player's name"
        TABLE_NAME = "table_name", "Table's name"
        CLUB_NAME = "club_name", "Club's name"

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # For a table's or a club's name, this is its author. It is empty if they are gone or unknown.
    subject = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    about = models.CharField(max_length=16, choices=About)
    game = models.ForeignKey("games.Game", models.PROTECT, null=True, related_name="+")
    club = models.ForeignKey("games.Club", models.PROTECT, null=True, related_name="+")
    message = models.ForeignKey("games.Message", models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=REASON_LENGTH)
    evidence = models.JSONField(help_text="The names and the talk, as they were then.")
    created_at = models.DateTimeField(default=timezone.now)
    verdict = models.CharField(max_length=16, choices=Verdict, blank=True)
    resolved_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="open_reports", fields=["created_at"], condition=models.Q(verdict=""))
        ]
        permissions = [("resolve_report", "Can resolve reports and sanction players")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def is_about_a_name(self) -> bool:
        return self.about not in (self.About.MESSAGE, self.About.PLAYER)


class Erased(TypedDict):
    """A name that a sanction reset, kept so that it can be put back."""

    kind: str
    id: str
    name: str
    theirs: bool
    """Whether the sanction's player wrote it."""


class Sanction(models.Model):
    # Empty for the reset of a name whose author is gone or unknown.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="sanctions"
    )
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="sanctions")
    # The table or the club whose name was reset. Nobody can give it that name again.
    game = models.ForeignKey("games.Game", models.SET_NULL, null=True, related_name="+")
    club = models.ForeignKey("games.Club", models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=16, choices=Verdict)
    reason = models.CharField(max_length=REASON_LENGTH, help_text="The player is shown this.")
    message = models.ForeignKey("games.Message", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True, help_text="For a mute or a suspension.")
    names = models.JSONField(
        default=list, help_text="Those reset, which the player cannot use again."
    )
    erased = models.JSONField(default=list, help_text="Where each of them stood.")
    lifted_at = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.created_at:%Y-%m-%d})"

    @property
    def is_in_force(self) -> bool:
        if self.lifted_at or self.kind in (Verdict.WARN, Verdict.RESET_NAME):
            return False
        return self.until is None or self.until > timezone.now()


class AuditEntry(models.Model):
    """One thing that staff did. It refers to players by id, so it outlives a deleted account."""

    at = models.DateTimeField(default=timezone.now)
    staff = models.CharField(max_length=80, help_text="Their username, or the command line.")
    action = models.CharField(max_length=32)
    player = models.CharField(max_length=32, blank=True, db_index=True)
    game = models.CharField(max_length=32, blank=True, db_index=True)
    club = models.CharField(max_length=32, blank=True)
    sanction = models.ForeignKey(Sanction, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(blank=True)

    class Meta:
        verbose_name, verbose_name_plural = "audit entry", "audit log"

    def __str__(self) -> str:
        return f"{self.staff}: {self.action}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Always inserts, so that an existing entry cannot be changed."""
        super().save(force_insert=True)
