import math
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from operator import attrgetter

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.rules import USUAL_PLAYERS, Rules
from games.engine.score import Score
from games.identifiers import new_id, new_invite
from games.models.open_round import OpenRound
from games.values.clocks import DEFAULT_TURN_SECONDS, Clock, OnTimeout, Pause
from games.values.names import TABLE_NAME_LENGTH
from games.values.presence import STAND_IN_AFTER
from games.values.table_timing import TABLE_TIMING_COLUMNS, TableTiming
from games.values.tables import Origin, Status, Visibility

_rules = lru_cache(maxsize=1024, typed=True)(Rules)
_timing_columns = attrgetter(*TABLE_TIMING_COLUMNS)


class Game(models.Model):
    """A table and its score. Its bids and turns are in OpenRound, and its hidden dice in Deal."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    name = models.CharField(max_length=TABLE_NAME_LENGTH)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    visibility = models.CharField(max_length=16, choices=Visibility, default=Visibility.PRIVATE)
    origin = models.CharField(max_length=16, choices=Origin, default=Origin.TABLE)
    invite = models.CharField(max_length=32, unique=True, default=new_invite)
    invite_seq = models.PositiveIntegerField(default=0, help_text="The event that replaced it.")
    code = models.CharField(  # noqa: DJ001 - only nulls may repeat in a unique column
        max_length=8, unique=True, null=True, help_text="Leads to the invite."
    )
    code_expires_at = models.DateTimeField(null=True)
    max_players = models.PositiveSmallIntegerField(default=USUAL_PLAYERS)
    starts_when_full = models.BooleanField(default=False)

    preset = models.CharField(max_length=32, blank=True, help_text="Empty for house rules.")
    options = models.JSONField(help_text="Every rule option, so that presets are free to change.")
    chosen_preset = models.CharField(
        max_length=32, blank=True, help_text="The preset first picked."
    )
    chosen_pace = models.CharField(max_length=32, blank=True, help_text="The pace first picked.")
    turn_seconds = models.PositiveIntegerField(null=True, default=DEFAULT_TURN_SECONDS)
    round_seconds = models.PositiveIntegerField(
        null=True, help_text="From a deal to its bell. With it there is no `turn_seconds`."
    )
    game_seconds = models.PositiveIntegerField(
        null=True, help_text="From the start to the bell, in a game that is dealt all at once."
    )
    on_timeout = models.CharField(max_length=16, choices=OnTimeout, default=OnTimeout.STAND_IN)
    is_solitary = models.BooleanField(
        default=False, help_text="One person and no clock, so a holiday has nothing to stop."
    )
    rated = models.BooleanField(default=False)
    hints = models.BooleanField(default=True, help_text="Players may be shown the odds.")

    series = models.CharField(
        max_length=32, default=new_id, db_index=True, help_text="Shared with its rematches."
    )
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    club = models.ForeignKey("games.Club", models.PROTECT, null=True, related_name="games")
    season = models.ForeignKey("games.Season", models.PROTECT, null=True, related_name="games")
    leg = models.PositiveSmallIntegerField(null=True)
    table_number = models.PositiveSmallIntegerField(null=True, help_text="Counted within its leg.")
    has_feed = models.BooleanField(default=False, help_text="If false, moves look for no feed.")

    version = models.PositiveIntegerField(default=1)
    last_seq = models.PositiveIntegerField(default=0)
    reveal_seq = models.PositiveIntegerField(default=0, help_text="The latest reveal's event.")
    last_message = models.PositiveBigIntegerField(default=0)
    edition = models.PositiveIntegerField(default=0, help_text="A rise reloads open pages.")
    state = models.JSONField(null=True, help_text="The score, once the game starts.")
    winner = models.PositiveSmallIntegerField(null=True)

    bell_at = models.DateTimeField(null=True, help_text="When the bell rings.")
    bell_set_at = models.DateTimeField(null=True, help_text="Since when the bell has been running.")
    bell_reminder_at = models.DateTimeField(null=True)
    bell_seconds_left = models.PositiveIntegerField(null=True, help_text="Kept during a pause.")
    revealed_at = models.DateTimeField(null=True, help_text="When cups were last lifted.")
    paused = models.CharField(max_length=16, choices=Pause, blank=True)
    held = models.BooleanField(default=False, help_text="A moderator has paused it.")
    pause_ends_at = models.DateTimeField(null=True)
    closing_warning_at = models.DateTimeField(null=True)
    # This would reveal that a player has a plan, so it is shown to nobody.
    due_at = models.DateTimeField(null=True, help_text="When the clock next has work here.")

    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    _parsed: tuple[object, Score | None] = (None, None)

    class Meta:
        indexes = [
            models.Index(
                name="game_due", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            ),
            # No index of all games may begin with the status. SQLite would take it for a narrow
            # one, and find a player's games by going through every game in play.
            models.Index(name="game_newest", fields=["-created_at", "status"]),
            models.Index(
                name="game_seeks",
                fields=["chosen_pace", "created_at"],
                condition=models.Q(origin="seek", status="waiting"),
            ),
            models.Index(
                name="game_lobby",
                fields=["status", "-updated_at"],
                condition=models.Q(visibility="public"),
            ),
        ]
        permissions = [("moderate_game", "Can pause, extend and cancel games, and remove players")]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """The table's name. If it has none, one is made in the reader's language."""
        if self.name or self.club is None:
            return self.name or _("Table")
        if self.season is None:
            return _("Table at %(club)s") % {"club": self.club.title}
        # A narrow screen cuts off the end, so what differs most often comes first.
        return _("Leg %(leg)d, table %(table)d · season %(season)d · %(club)s") % {
            "leg": self.leg,
            "table": self.table_number,
            "club": self.club.title,
            "season": self.season.number,
        }

    @property
    def rules(self) -> Rules:
        return _rules(**self.options)

    @property
    def score(self) -> Score | None:
        # The parsed score is cached, because one move reads it many times.
        if self._parsed[0] != (stored := repr(self.state)):
            parsed = Score.from_json(self.rules, self.state) if self.state else None
            self._parsed = stored, parsed
        return self._parsed[1]

    @property
    def seats_gone(self) -> list[int]:
        """Those that are out or have resigned. It is read raw, so a damaged game breaks no list."""
        state = self.state or {}
        return [*state.get("out", ()), *state.get("resigned", ())]

    @property
    def has_started(self) -> bool:
        return self.started_at is not None

    @property
    def is_in_play(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def is_a_live_seek(self) -> bool:
        return self.origin == Origin.SEEK and self.clock.is_brief

    @property
    def timing(self) -> TableTiming:
        return TableTiming(*_timing_columns(self))

    @timing.setter
    def timing(self, timing: TableTiming) -> None:
        vars(self).update(zip(TABLE_TIMING_COLUMNS, _timing_columns(timing), strict=True))

    @property
    def clock(self) -> Clock:
        return Clock(self.turn_seconds, self.on_timeout, self.round_seconds, self.game_seconds)

    @property
    def bell_seconds(self) -> int | None:
        """From setting the bell to its ringing, whether it is the round's bell or the game's."""
        return self.round_seconds or self.game_seconds

    @property
    def has_bell(self) -> bool:
        return self.bell_seconds is not None

    @property
    def has_round_bell(self) -> bool:
        """Under a round's bell people leave plans, and are not called to each turn."""
        return self.round_seconds is not None

    @property
    def clock_seconds(self) -> int | None:
        """What the clock allows for a turn, or else until the bell. None if there is no clock."""
        return self.turn_seconds or self.bell_seconds

    @property
    def turn_limit(self) -> int | None:
        """The seconds allowed for a turn. A season's table with no clock still has a limit."""
        if self.season_id and self.clock_seconds is None:
            return int(STAND_IN_AFTER.total_seconds())
        return self.turn_seconds

    @property
    def has_stand_in(self) -> bool:
        return not self.clock.forfeits

    def pauses_for_a_holiday(self, *, people: int, present: int) -> bool:
        """`people` is how many are still in the game, and `present` how many of them are here."""
        # A whole club waits for a season's table, so there the stand-in plays on.
        if self.season_id:
            return False
        return people <= 2 or not (present or self.has_bell)

    def deadline_of(self, current: OpenRound) -> datetime | None:
        """When the turn runs out or the bell rings, whichever comes first."""
        return min(filter(None, (current.deadline, self.bell_at)), default=None)

    def stand_in_from(self, current: OpenRound) -> datetime | None:
        """With no clock, when the others may hand the seat in turn to the stand-in."""
        if current.turn_started_at is None or self.clock_seconds is not None:
            return None
        return current.turn_started_at + STAND_IN_AFTER

    def round_for(self, seat: int | None, rounds: Sequence[OpenRound]) -> OpenRound:
        """The round that is most urgent for the seat, or the first if none is in its turn.

        A move that names no round goes here, so a pause must not change the answer: stopped clocks
        are ranked by their time left, and equal ones by which turn came first.
        """

        def urgency(each: OpenRound) -> tuple[float, int]:
            if each.deadline:
                return each.deadline.timestamp(), each.version
            left = math.inf if each.time_left is None else each.time_left
            return (left, each.version) if self.turn_limit else (0, each.number)

        return min((each for each in rounds if each.turn == seat), key=urgency, default=rounds[0])
