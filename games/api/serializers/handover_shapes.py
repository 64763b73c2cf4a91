"""Claims on a place in a club, and offers of an empty chair at any table."""

from rest_framework import serializers as s

from games.api.serializers.common import Output
from games.api.serializers.fields import Choice, Input, Integer, Text
from games.api.serializers.requests import JoinRequest
from games.engine.rules import MAX_PLAYERS
from games.values.clubs import HandoverAnswer, HandoverStatus


class Needs(Output):
    organiser = s.BooleanField()
    members = s.IntegerField(help_text="Besides the organiser.")


class Handover(Output):
    id = s.CharField()
    status = s.ChoiceField(HandoverStatus.values)
    club = s.CharField(allow_null=True, help_text="For a place in a club, with its seats.")
    game = s.CharField(allow_null=True, help_text="For one seat.")
    former = s.CharField()
    former_name = s.CharField()
    taker = s.CharField(allow_null=True)
    taker_name = s.CharField(allow_null=True)
    code = s.CharField(allow_null=True, help_text="Of an open claim, for the claimant alone.")
    needs = Needs(allow_null=True, help_text="Who has yet to send the code of an open claim.")
    confirmed = s.BooleanField(help_text="By enough members, or by the host.")
    agreed = s.BooleanField(help_text="By `former`.")
    objected = s.BooleanField(help_text="It was `former` who declined it.")
    protected_until = s.DateTimeField(allow_null=True, help_text="It will not pass before then.")
    invite = s.CharField(allow_null=True, help_text="Of a seat on offer: /seat/{invite}.")
    answers = s.ListField(child=s.ChoiceField(HandoverAnswer.values), help_text="Open to you.")


class ClaimRequest(JoinRequest):
    player = Text(max_length=32, help_text="The member whose place is yours.")


class OfferRequest(Input):
    seat = Integer(0, MAX_PLAYERS - 1)


class AnswerRequest(Input):
    answer = Choice(HandoverAnswer.values)
    code = Text(max_length=32, required=False, help_text="The claimant's, to `confirm`.")
