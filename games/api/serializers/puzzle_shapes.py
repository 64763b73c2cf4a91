from rest_framework import serializers as s

from games.api.serializers.common import Output, integers


class PuzzleReply(Output):
    dudo = s.FloatField()
    calza = s.FloatField()


class PuzzleChoice(Output):
    move = s.CharField()
    winning = s.FloatField(help_text="The chance of winning the game after it.")
    right = s.FloatField(help_text="That the bid is true or the call right, given their bids.")
    reply = PuzzleReply(
        allow_null=True,
        help_text="How often the expert bot, in the rival's seat, answers the bid with each call. "
        "Null for a call, and where it would not have bid as the rival has.",
    )


class PuzzleSolution(Output):
    yours = s.CharField()
    best = s.CharField()
    is_best = s.BooleanField()
    choices = PuzzleChoice(many=True, help_text="The best first.")
    explanation = s.ListField(child=s.CharField())
    share = s.CharField(help_text="A sentence that spoils nothing.")


class PuzzleRecord(Output):
    streak = s.IntegerField(help_text="Days in a row with that day's puzzle answered.")
    answered = s.IntegerField()
    best = s.IntegerField(help_text="How many of those answers were the best move.")


class Puzzle(Output):
    number = s.IntegerField()
    day = s.DateField()
    cup = integers()
    unseen = s.IntegerField(help_text="The dice of your one rival. The rules are `dudo`.")
    bids = s.ListField(child=s.CharField(), help_text="Such as `3x4`. The last is the rival's.")
    choices = s.ListField(child=s.CharField())
    solution = PuzzleSolution(allow_null=True, help_text="Null until you have answered.")
    record = PuzzleRecord()
    ticket = s.CharField(
        allow_null=True,
        help_text="Given on the puzzle's own day. With it, an answer on the next day still counts.",
    )


class ListedPuzzle(Output):
    number = s.IntegerField()
    day = s.DateField()
    is_best = s.BooleanField(allow_null=True, help_text="Null until you have answered.")
