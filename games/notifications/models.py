from django.conf import settings
from django.db import models
from django.utils import timezone


class Kind(models.TextChoices):
    TURN = "turn"
    REMINDER = "reminder"
    FINAL_WARNING = "final_warning"
    TIMEOUT = "timeout"
    FINISHED = "finished"
    JOINED = "joined"
    RULES_CHANGED = "rules_changed"
    HOSTING = "hosting"
    REMOVED = "removed"
    CANCELLED = "cancelled"
    REMATCH = "rematch"


class Notification(models.Model):
    """Something a player is told about a game. It stores no text, so it can hold no die."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=32)
    version = models.PositiveIntegerField(help_text="The game's version when it was created.")
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_notice_per_turn",
                fields=["game", "version", "player", "kind"],
                condition=models.Q(
                    kind__in=["turn", "reminder", "final_warning", "timeout", "finished"]
                ),
            )
        ]
        indexes = [
            models.Index(name="unread_notices", fields=["player"], condition=models.Q(read_at=None))
        ]

    def __str__(self) -> str:
        return f"{self.kind} in {self.game_id}"


class Delivery(models.Model):
    """A message that is owed: a notice, or a letter such as a sign-in code."""

    class Outcome(models.TextChoices):
        SENT = "sent"
        DISCARDED = "discarded"
        FAILED = "failed"

    notification = models.ForeignKey(Notification, models.CASCADE, null=True, related_name="+")
    letter = models.JSONField(null=True, help_text="Wiped once it is settled.")
    channel = models.CharField(max_length=16, default="email")
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(
        null=True, default=timezone.now, help_text="The next try, or the end of a sender's lease."
    )
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(
                name="delivery_due", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"
