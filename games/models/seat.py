from datetime import datetime

from django.conf import settings
from django.db import models

from games.engine.plans import Plan
from games.engine.state import Position
from games.models.game import Game
from games.values.emblems import Emblem
from games.values.tables import Status


class Seat(models.Model):
    """A person's or a bot's place at a table."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats"
    )
    bot = models.CharField(max_length=16, blank=True, help_text="The bot's level.")
    bot_name = models.CharField(max_length=40, blank=True)
    is_host = models.BooleanField(default=False)
    away = models.BooleanField(default=False, help_text="The stand-in plays until they are back.")
    yet_to_accept = models.BooleanField(default=False, help_text="Kept by a rematch or challenge.")
    on_holiday = models.BooleanField(default=False, help_text="The story has announced a holiday.")
    member = models.ForeignKey(
        "games.Member",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The place in a club whose holder sits here, as each deal finds it.",
    )
    is_muted = models.BooleanField(default=False, help_text="Its talk gives no notice.")
    missed = models.PositiveSmallIntegerField(default=0, help_text="Time-outs in a row.")
    missed_at = models.DateTimeField(null=True, help_text="The latest time-out that counted.")
    missed_round = models.PositiveIntegerField(
        null=True,
        help_text="The last round in which the player did not move, plan or look.",
    )
    looked_at = models.DateTimeField(null=True, help_text="While the table is open and in view.")
    looked_round = models.PositiveIntegerField(null=True, help_text="The last round looked at.")
    plans = models.JSONField(null=True, help_text="By round. As secret as a cup.")
    plan_round = models.PositiveIntegerField(null=True, help_text="The last round planned for.")
    # These three are set on a person's seat when the game finishes.
    place = models.PositiveSmallIntegerField(null=True)
    counts = models.JSONField(null=True, help_text="The player's bids, bluffs, calls and rolls.")
    rating = models.IntegerField(null=True, help_text="After this game, if it was rated.")
    seen_seq = models.PositiveIntegerField(default=0)
    seen_message = models.PositiveBigIntegerField(default=0)
    notes = models.TextField(blank=True, help_text="Private, and so as secret as a cup.")

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(name="seat_looked_at", fields=["looked_at"])]
        constraints = [
            models.UniqueConstraint(name="one_seat_per_number", fields=["game", "number"]),
            models.UniqueConstraint(name="one_seat_per_player", fields=["game", "player"]),
            models.CheckConstraint(
                name="a_person_or_a_bot",
                condition=models.Q(player__isnull=False, bot="")
                | (models.Q(player__isnull=True) & ~models.Q(bot="")),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.shown_name if self.player else self.bot_name

    @property
    def emblem(self) -> Emblem:
        return self.player.emblem if self.player else Emblem.of_a_bot(self.pk, self.bot)

    def holiday_end(self, game: Game, now: datetime) -> datetime | None:
        covered = game.status == Status.PLAYING and game.has_stand_in and not game.is_solitary
        return self.player.holiday_end(now) if self.player and covered else None

    def is_absent(self, game: Game, now: datetime) -> bool:
        return self.away or self.holiday_end(game, now) is not None

    def has_passed_on(self, game: Game) -> bool:
        """Whether the seat's place in the club has a new holder, so its player may not act."""
        if self.member is None or game.rated or game.ended_at:
            return False
        return self.member.player_id != self.player_id

    def took_part_in(self, position: Position) -> bool:
        """Whether the player has bid or planned this round. Keep it secret: it reveals a plan."""
        has_bid = any(bid.seat == self.number for bid in position.bids)
        return has_bid or self.plan_round == position.round

    def plan_for(self, round_number: int | None) -> Plan | None:
        stored = (self.plans or {}).get(str(round_number))
        return Plan.from_json(stored) if stored else None


class ShelvedNotes(models.Model):
    """A player's notes on a table at which their seat has passed on, in case it comes back."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    notes = models.TextField(help_text="Private, and so as secret as a cup.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_shelf", fields=["game", "player"])]
        default_permissions = ()

    def __str__(self) -> str:
        return f"notes on {self.game_id}"
