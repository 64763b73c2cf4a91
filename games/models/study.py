from django.db import models


class Study(models.Model):
    """What the coach has made of a finished game so far, so that it is worked out once."""

    game = models.OneToOneField("games.Game", models.CASCADE, related_name="+")
    edition = models.PositiveSmallIntegerField(help_text="The version of the coach that made it.")
    remarks = models.JSONField(help_text="One for each move, from the first.")
    moves = models.PositiveIntegerField(help_text="How many remarks there will be.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"study of {self.game_id}"
