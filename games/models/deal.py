from django.db import models


class Deal(models.Model):
    """One round's cups and salt: the only place where hidden dice are stored."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+", db_index=False)
    round = models.PositiveIntegerField()
    cups = models.JSONField()
    salt = models.CharField(max_length=32)
    commitment = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_deal_per_round", fields=["game", "round"])]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game_id} round {self.round}"
