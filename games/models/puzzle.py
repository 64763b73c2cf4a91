from django.conf import settings
from django.db import models
from django.utils import timezone


class PuzzleAnswer(models.Model):
    """A player's one try at a daily puzzle."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    number = models.PositiveIntegerField()
    move = models.CharField(max_length=8)
    is_best = models.BooleanField()
    on_the_day = models.BooleanField(help_text="The player's own day. Only these make a streak.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_answer_per_puzzle", fields=["player", "number"])
        ]
        default_permissions = ()

    def __str__(self) -> str:
        return f"puzzle {self.number}: {self.move}"
