from django.db import models
from django.utils import timezone

from games.values.clubs import SeasonStatus


class Season(models.Model):
    club = models.ForeignKey("games.Club", models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=SeasonStatus, default=SeasonStatus.PLAYING)
    legs = models.PositiveSmallIntegerField()
    leg = models.PositiveSmallIntegerField(default=0, help_text="The latest that has been drawn.")
    table_size = models.PositiveSmallIntegerField()
    terms = models.JSONField(help_text="The settings of each of its tables.")
    renews = models.BooleanField(default=False)
    is_due = models.BooleanField(default=True, help_text="It may have a next step to take.")
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_season_number", fields=["club", "number"])]
        indexes = [models.Index(name="season_due", fields=["id"], condition=models.Q(is_due=True))]

    def __str__(self) -> str:
        return f"season {self.number}"


class Entry(models.Model):
    """A member's seat in one leg. It is drawn first, then has a game, and then has points."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entries", db_index=False)
    member = models.ForeignKey("games.Member", models.CASCADE, related_name="+")
    leg = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    game = models.ForeignKey("games.Game", models.PROTECT, null=True, related_name="+")
    seat = models.PositiveSmallIntegerField(default=0)
    points = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            # Backs the lock: no leg can be drawn twice.
            models.UniqueConstraint(name="one_entry_per_leg", fields=["season", "leg", "member"])
        ]
        default_permissions = ()

    def __str__(self) -> str:
        return f"leg {self.leg}, table {self.table}"


class Standing(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    member = models.ForeignKey("games.Member", models.CASCADE, related_name="+")
    points = models.PositiveIntegerField(default=0)
    wins = models.PositiveSmallIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True, help_text="At the end, if still a member.")
    is_told = models.BooleanField(default=False, help_text="Of the end.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_standing", fields=["season", "member"])]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.points} points"
