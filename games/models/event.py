from django.conf import settings
from django.db import models


class Event(models.Model):
    """One line of a game's public story. It holds no hidden die, and no name."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    version = models.PositiveIntegerField(help_text="The game's version after this event.")
    round = models.PositiveIntegerField(null=True)
    type = models.CharField(max_length=32)
    details = models.JSONField()
    at = models.DateTimeField()
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who asked for it. Empty for bots and the clock. Never shown to players.",
    )

    class Meta:
        constraints = [
            # A safeguard behind the game's lock: two writers cannot both commit the same event.
            models.UniqueConstraint(name="one_event_per_seq", fields=["game", "seq"])
        ]

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq} {self.type}"
