from django.db import models
from django.utils import timezone


class Pulse(models.Model):
    """One row: when the clock was last known to be running."""

    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.at.isoformat()
