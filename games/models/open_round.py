from operator import attrgetter

from django.db import models

from games.engine.score import Score
from games.engine.state import Position
from games.values.timing import TIMING_COLUMNS, Timing

_timing_columns = attrgetter(*TIMING_COLUMNS)


class OpenRound(models.Model):
    """A round in play: its bids, its turn and that turn's clock. Its hidden dice are in Deal.

    The game's lock guards it, and it is deleted when its cups are lifted or the game ends.
    """

    game = models.ForeignKey(
        "games.Game", models.CASCADE, related_name="open_rounds", db_index=False
    )
    number = models.PositiveIntegerField()
    version = models.PositiveIntegerField(help_text="The game's, after this round's last move.")
    state = models.JSONField(help_text="Its opener, order and bids.")
    turn = models.PositiveSmallIntegerField(help_text="The seat that is to move.")

    turn_started_at = models.DateTimeField(null=True, help_text="Set while it waits for a person.")
    deadline = models.DateTimeField(null=True, help_text="When the turn's own clock runs out.")
    reminder_at = models.DateTimeField(null=True)
    warning_at = models.DateTimeField(null=True, help_text="When to warn of a time-out.")
    nudged_at = models.DateTimeField(null=True)
    time_left = models.PositiveIntegerField(
        null=True, help_text="Seconds, while the clock is stopped."
    )
    last_by_stand_in = models.BooleanField(default=False, help_text="It made the standing bid.")
    # These two would reveal that a player has a plan, so they are shown to nobody else.
    planned = models.JSONField(default=list, help_text="The `seq` of each bid that a plan made.")
    plan_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(name="one_open_round", fields=["game", "number"])]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game_id} round {self.number}"

    def position(self, score: Score) -> Position:
        return Position.of(score, self.number, self.turn, self.state)

    @property
    def timing(self) -> Timing:
        return Timing(*_timing_columns(self))

    @timing.setter
    def timing(self, timing: Timing) -> None:
        vars(self).update(zip(TIMING_COLUMNS, _timing_columns(timing), strict=True))

    @property
    def waits_for_a_person(self) -> bool:
        """True unless a plan is about to move. That reveals a plan, so tell only its owner."""
        return self.turn_started_at is not None and self.plan_at is None
