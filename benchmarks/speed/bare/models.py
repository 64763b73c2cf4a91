from django.db import models


class Match(models.Model):
    version = models.IntegerField(default=0)
    state = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"match {self.pk}"


class Move(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, db_index=False)
    version = models.IntegerField()
    details = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_move", fields=["match", "version"])]

    def __str__(self) -> str:
        return f"move {self.pk}"
