from django.db import models
from django.utils import timezone

from games.values.clubs import DEFAULT_DEAL_HOUR, Attendance, SeasonStatus


class Season(models.Model):
    club = models.ForeignKey("games.Club", models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=SeasonStatus, default=SeasonStatus.PLAYING)
    legs = models.PositiveSmallIntegerField()
    leg = models.PositiveSmallIntegerField(default=0, help_text="The last leg that was drawn.")
    table_size = models.PositiveSmallIntegerField()
    terms = models.JSONField(help_text="The settings of each of its tables.")
    renews = models.BooleanField(default=False)
    weekday = models.PositiveSmallIntegerField(
        null=True, help_text="From 0 for Monday, if legs are dealt weekly."
    )
    hour = models.PositiveSmallIntegerField(default=DEFAULT_DEAL_HOUR)
    drawn_at = models.DateTimeField(default=timezone.now, help_text="Of the latest leg, if any.")
    deals_at = models.DateTimeField(null=True, help_text="Set while it waits for its weekly hour.")
    is_due = models.BooleanField(default=True, help_text="It may have a next step to take.")
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_season_number", fields=["club", "number"])]
        indexes = [
            models.Index(name="season_due", fields=["id"], condition=models.Q(is_due=True)),
            models.Index(name="season_deals", fields=["deals_at"]),
        ]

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
    parts = models.PositiveIntegerField(null=True, help_text="Its points, kept exact.")
    won = models.BooleanField(default=False)
    attendance = models.CharField(max_length=16, choices=Attendance, blank=True)

    class Meta:
        constraints = [
            # A safeguard behind the club's lock: no leg can be drawn twice.
            models.UniqueConstraint(
                name="one_entry_per_seat", fields=["season", "leg", "table", "seat"]
            )
        ]
        default_permissions = ()

    def __str__(self) -> str:
        return f"leg {self.leg}, table {self.table}"


class Standing(models.Model):
    """A line of a finished season's table. Until then the standings are summed from entries."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings")
    member = models.ForeignKey("games.Member", models.CASCADE, related_name="+")
    parts = models.PositiveIntegerField(default=0, help_text="Its points, kept exact.")
    wins = models.PositiveSmallIntegerField(default=0)
    place = models.PositiveSmallIntegerField()
    never_came = models.BooleanField(default=False)
    is_champion = models.BooleanField(default=False)
    is_told = models.BooleanField(default=False, help_text="The member has had the result.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"place {self.place}"
