from typing import Any

from rest_framework import serializers as s

from games.api.serializers.common import Emblem, Output, integers
from games.api.serializers.games import CALLS
from games.api.serializers.player_shapes import Player
from games.bots import coach
from games.bots.levels import LEVELS
from games.engine.moves import Bid, Move
from games.plumbing.links import portrait_of
from games.projections import ladder
from games.wording.coaching import describe_remark, habit_of


class Leader(Player):
    emblem = Emblem()
    rating = s.IntegerField()
    rank = s.IntegerField(help_text="Equal ratings share one.")


class Share(Output):
    count = s.IntegerField()
    of = s.IntegerField()


class RatingPoint(Output):
    at = s.DateTimeField()
    rating = s.IntegerField()


class Rivalry(Output):
    id = s.CharField()
    name = s.CharField()
    ahead = s.IntegerField(help_text="Games in which the profile's player placed above this one.")
    behind = s.IntegerField()
    games = s.IntegerField(help_text="Finished together, ties included.")


class Profile(Output):
    id = s.CharField()
    name = s.CharField()
    program = s.BooleanField(source="is_program", help_text="Declared at sign-up.")
    emblem = Emblem()
    rating = s.IntegerField(allow_null=True)
    ratings = RatingPoint(many=True)
    wins = Share()
    bluffs = Share(help_text="Bids more likely false than true, from their own cup.")
    dudos = Share(help_text="Doubts that were right.")
    calzas = Share(help_text="Calzas that were right.")
    rolls = integers(help_text="How many of each face they have rolled.")
    head_to_head = Rivalry(many=True, help_text="On someone else's profile, only against you.")


class SaidMove(Output):
    type = s.ChoiceField(["bid", *CALLS])
    quantity = s.IntegerField(required=False)
    face = s.IntegerField(required=False)

    def to_representation(self, instance: Move) -> dict[str, Any]:
        if isinstance(instance, Bid):
            return {"type": "bid", "quantity": instance.quantity, "face": instance.face}
        return {"type": instance.value}


class Remark(Output):
    seq = s.IntegerField(help_text="The move's event.")
    round = s.IntegerField()
    seat = s.IntegerField()
    move = SaidMove()
    chance = s.FloatField(help_text="That the bid was true (for a calza, exact), from that cup.")
    expert_move = SaidMove()
    cost = s.FloatField(help_text="The expert's estimate, in dice, of what the move gave away.")
    win_cost = s.FloatField(help_text="The chance of winning the game that it gave away.")
    chance_read = s.FloatField(help_text="`chance`, once the others' bids are read.")
    expert_chance = s.FloatField(help_text="That the expert's bid was true, or its call right.")
    by_stand_in = s.BooleanField(help_text="Then the verdict is on the stand-in, not the player.")
    solved = s.BooleanField(
        source="is_solved",
        allow_null=True,
        help_text="`expert_move` is from a solved table. Null in a study made before 0.3.0.",
    )
    in_void_round = s.BooleanField(help_text="A resignation or a restore ended the round.")
    verdict = s.ChoiceField([each.value for each in coach.Verdict])
    text = s.SerializerMethodField(help_text="The verdict with its reasons, in your language.")

    def get_text(self, remark: coach.Remark) -> str:
        return describe_remark(remark)


class Coaching(Output):
    remarks = Remark(many=True)
    moments = Remark(many=True, help_text="Every sure loss, and the costliest few mistakes.")
    dice = s.ListField(child=integers(), help_text="By seat, at each deal and at the end.")
    matchsticks = s.ListField(child=integers(), help_text="As in a result. Empty for dice.")
    ending = s.CharField(allow_blank=True, help_text="A sentence, unless a call ended the game.")


class Rung(Output):
    level = s.ChoiceField(LEVELS)
    name = s.CharField()
    habit = s.SerializerMethodField(help_text="A line that tells how it plays.")
    portrait = s.SerializerMethodField(help_text="The path of an SVG picture on this site.")
    won = s.IntegerField(help_text="Your finished games against this bot alone.")
    lost = s.IntegerField()
    game = s.CharField(allow_null=True, help_text="One that is still in play.")
    is_next = s.BooleanField(help_text="The lowest that you have not beaten.")

    def get_habit(self, rung: ladder.Rung) -> str:
        return habit_of(rung.level)

    def get_portrait(self, rung: ladder.Rung) -> str:
        return portrait_of(rung.level)
