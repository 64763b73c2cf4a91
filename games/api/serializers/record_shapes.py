"""What is kept of games: the tally of a series, a result, and a game's export."""

from rest_framework import serializers as s

from games.api.serializers.common import Output, integers
from games.api.serializers.events import any_events
from games.api.serializers.games import Clock, Seat
from games.api.serializers.rules import AllRules
from games.engine.rules import PRESETS
from games.projections.export import FORMAT
from games.values.tables import Status


class Score(Output):
    seat = s.IntegerField()
    name = s.CharField()
    wins = s.IntegerField()


class Tally(Output):
    games = s.IntegerField(help_text="How many games of the series have finished.")
    scores = Score(many=True)


class Fact(Output):
    kind = s.ChoiceField(["bluff", "doubts", "untouched", "comeback", "true_bid"])
    seat = s.IntegerField(source="seat.seat")
    text = s.CharField()


class RatingChange(Output):
    seat = s.IntegerField()
    before = s.IntegerField()
    after = s.IntegerField()


class Result(Output):
    places = Seat(many=True, help_text="Best first.")
    dice = s.ListField(child=integers(), help_text="By seat, at each deal and at the end.")
    matchsticks = s.ListField(
        child=integers(), help_text="By seat, at the start and after each call. Empty for dice."
    )
    facts = Fact(many=True)
    ratings = RatingChange(many=True, help_text="Empty unless the game was rated.")
    card = s.CharField(help_text="All this as a picture to share, in SVG.")


class Export(Output):
    format = s.ChoiceField([FORMAT])
    format_version = s.IntegerField()
    id = s.CharField()
    name = s.CharField()
    status = s.ChoiceField(Status.values)
    preset = s.ChoiceField(list(PRESETS), allow_null=True)
    rules = AllRules()
    clock = Clock()
    seats = Seat(many=True)
    winner = s.IntegerField(allow_null=True)
    events = any_events()
