from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """Proof that a request with an idempotency key has been carried out."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    key = models.CharField(max_length=64, help_text="A digest of the operation and the key.")
    request = models.CharField(max_length=64, help_text="A digest of what was asked for.")
    game = models.ForeignKey("games.Game", models.CASCADE, null=True, related_name="+")
    message = models.ForeignKey("games.Message", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_receipt_per_key", fields=["player", "key"])
        ]
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
