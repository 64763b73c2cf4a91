from django.conf import settings
from django.db import models

from games.values.talk import MESSAGE_LENGTH


class Message(models.Model):
    """A line of table talk. It is not an event, because talk can be hidden or deleted."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MESSAGE_LENGTH, blank=True)
    taunt = models.CharField(
        max_length=16, blank=True, help_text="Shown in each reader's language."
    )
    hidden = models.BooleanField(default=False, help_text="A moderator has hidden it.")
    after_seq = models.PositiveIntegerField(help_text="The last event before it.")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.text or self.taunt
