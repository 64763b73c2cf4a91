"""A game as the API shows it. These read projections, never models."""

from typing import Any

from rest_framework import serializers as s

from games.api.serializers.common import Emblem, Output, integers
from games.api.serializers.plan_shapes import Plan
from games.api.serializers.rules import AllRules
from games.bots.levels import LEVELS
from games.engine.moves import Call
from games.engine.rules import PRESETS
from games.projections.events import EventView
from games.values.clocks import OnTimeout, Pause
from games.values.tables import Origin, Status, Visibility

CALLS = [call.value for call in Call]


class Clock(Output):
    turn_seconds = s.IntegerField(allow_null=True)
    round_seconds = s.IntegerField(allow_null=True, help_text="From a deal to its bell.")
    game_seconds = s.IntegerField(allow_null=True, help_text="From the start to the game's bell.")
    on_timeout = s.ChoiceField(OnTimeout.values)


class Occupant(Output):
    seat = s.IntegerField()
    player = s.CharField(allow_null=True, help_text="Null for a bot.")
    bot = s.ChoiceField(LEVELS, allow_null=True)


class Seat(Occupant):
    name = s.CharField(source="given_name")
    unique_name = s.CharField(
        source="name", help_text="With a number if it has a double, and a program's mark."
    )
    program = s.BooleanField(source="is_program", help_text="Declared at sign-up.")
    emblem = Emblem()
    dice_count = s.IntegerField()
    away = s.BooleanField(source="is_missing", help_text="Away or on holiday, or yet to accept.")
    place = s.IntegerField(allow_null=True, help_text="The finishing position. It can be shared.")
    matchsticks = s.IntegerField(allow_null=True, help_text="Null in a game for dice.")
    rounds_won = s.IntegerField(allow_null=True, help_text="Null in a game for dice.")
    resigned = s.BooleanField(help_text="From a game for matchsticks: the stand-in plays it out.")


class Bid(Output):
    seat = s.IntegerField()
    quantity = s.IntegerField()
    face = s.IntegerField()


class Round(Output):
    number = s.IntegerField()
    palifico = s.BooleanField()
    turn = s.IntegerField()
    deadline = s.DateTimeField(
        allow_null=True, help_text="The turn's or the bell, if sooner. Null unless a clock runs."
    )
    commitment = s.CharField(help_text="SHA-256 of `{salt}|{cups}`, as hex.")
    bids = Bid(many=True)
    nudge_at = s.DateTimeField(allow_null=True, help_text="From when the others may nudge.")
    hand_over_at = s.DateTimeField(
        source="stand_in_from", allow_null=True, help_text="With no clock: from when they may."
    )


class Paused(Output):
    reason = s.ChoiceField(Pause.values)
    until = s.DateTimeField(allow_null=True, help_text="When it resumes or, if asleep, closes.")


class Legal(Output):
    least = s.DictField(child=s.IntegerField(), help_text="By face, for those that can be bid.")
    most = s.IntegerField()
    calls = s.ListField(child=s.ChoiceField(CALLS))


class Chances(Output):
    at_least = s.FloatField()
    exactly = s.FloatField()


class Hand(Output):
    dice = integers()
    legal = Legal(allow_null=True, help_text="Null unless it is your turn.")
    hint = Chances(allow_null=True, help_text="For the standing bid, if the table allows hints.")
    plan = Plan(allow_null=True)


class OpenRound(Round):
    version = s.IntegerField(help_text="Send it with a move that names this round.")
    order = integers(help_text="The seats in the order of play, from the opener.")
    you = Hand(allow_null=True, help_text="Null for a spectator.")


class You(Hand):
    """Your seat, and your hand in `round`."""

    seat = s.IntegerField()
    muted = s.BooleanField(source="is_muted", help_text="Talk here gives you no notice.")


class Change(Output):
    seat = s.IntegerField()
    delta = s.IntegerField()


class Reveal(Output):
    """In a round voided by a resignation, `call`, `caller`, `bid` and `count` are null."""

    round = s.IntegerField()
    palifico = s.BooleanField()
    call = s.ChoiceField(CALLS, allow_null=True)
    caller = s.IntegerField(allow_null=True)
    bid = Bid(allow_null=True)
    count = s.IntegerField(allow_null=True)
    cups = s.ListField(child=integers())
    changes = Change(many=True, help_text="To dice.")
    matchsticks = Change(many=True, default=list, help_text="Empty in a game for dice.")
    commitment = s.CharField()
    salt = s.CharField()
    stand_in = s.BooleanField(help_text="The stand-in made the call.")
    stand_in_lost = s.BooleanField(default=False, help_text="It made the move that lost.")
    planned = integers(default=list, help_text="The `seq` of the round's moves that plans made.")

    def to_representation(self, instance: EventView | dict[str, Any]) -> dict[str, Any]:
        flat = instance.flat() if isinstance(instance, EventView) else instance
        return super().to_representation(flat)


class GameBasics(Output):
    id = s.CharField()
    name = s.CharField()
    status = s.ChoiceField(Status.values)
    origin = s.ChoiceField(Origin.values, help_text="`seek` is a game made by `lobby/play/`.")
    version = s.IntegerField()
    last_seq = s.IntegerField()
    preset = s.ChoiceField(list(PRESETS), allow_null=True)
    clock = Clock()
    paused = Paused(
        allow_null=True,
        help_text="No clock runs and no bot moves. Unless a moderator paused it, a person may.",
    )
    max_players = s.IntegerField()
    host = s.IntegerField(allow_null=True, help_text="Null once every person has left.")
    seats = Seat(many=True)
    winner = s.IntegerField(allow_null=True, help_text="Null too if first place is shared.")


class Game(GameBasics):
    rules = AllRules()
    hints = s.BooleanField()
    rated = s.BooleanField()
    starts_when_full = s.BooleanField()
    club = s.CharField(allow_null=True, help_text="Its id.")
    leg = s.IntegerField(allow_null=True, help_text="If it counts for a season.")
    ends_by = s.DateTimeField(
        allow_null=True,
        help_text="With a running bell, the latest that it can end. Null for dice with calza.",
    )
    rematch = s.CharField(allow_null=True, help_text="Its id, once offered, if you are seated.")
    visibility = s.ChoiceField(Visibility.values)
    invite = s.CharField(allow_null=True, help_text="Null unless you are seated.")
    open_rounds = OpenRound(many=True, help_text="Every round in play, by number.")
    round = Round(
        allow_null=True,
        help_text="The first due of those in your turn, or else the first. Null unless playing.",
    )
    you = You(allow_null=True, help_text="Null for a spectator.")
    last_reveal = Reveal(allow_null=True)


class GameSummary(GameBasics):
    your_seat = s.IntegerField(allow_null=True)
    your_turn = s.BooleanField()
    cups_waiting = s.IntegerField(help_text="How many rounds wait for your move.")
    needs_plan = s.BooleanField(help_text="A bell runs, and you have no plan for your next turn.")
    turn = s.IntegerField(allow_null=True)
    deadline = s.DateTimeField(allow_null=True)
    updated_at = s.DateTimeField()
