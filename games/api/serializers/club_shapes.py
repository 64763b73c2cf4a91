from typing import Any

from rest_framework import serializers as s

from games.api.serializers.account_shapes import AnyReportRequest
from games.api.serializers.common import Emblem, Output
from games.api.serializers.fields import Boolean, Choice, Input, Integer, Name
from games.api.serializers.requests import TermsRequest, time_zone_field
from games.api.serializers.rules import RuleOverrides
from games.engine.rules import DEFAULT_PRESET, MAX_PLAYERS, MIN_PLAYERS, PRESETS, USUAL_PLAYERS
from games.moderation.models import Report
from games.values.clubs import (
    CLUB_NAME_LENGTH,
    DEFAULT_DEAL_HOUR,
    DEFAULT_LEGS,
    MOST_LEGS,
    SeasonStatus,
    SitsOut,
)
from games.values.tables import Status


class Member(Output):
    player = s.CharField()
    name = s.CharField(help_text="Numbered, if an earlier member's looks the same.")
    emblem = Emblem()
    organiser = s.BooleanField()
    sits_out = s.ChoiceField(SitsOut.values, allow_null=True)
    reachable = s.BooleanField(allow_null=True, help_text="By any channel. For organisers only.")


class Champion(Output):
    season = s.IntegerField()
    player = s.CharField()
    name = s.CharField()


class ClubSummary(Output):
    id = s.CharField()
    name = s.CharField()
    invite = s.CharField(help_text="Its link is /club/{invite}.")


class HouseRules(Output):
    preset = s.ChoiceField(list(PRESETS))
    rules = RuleOverrides(help_text="What differs from the preset.")


class Club(ClubSummary):
    house_rules = HouseRules(help_text="What its tables play by, unless given a `preset`.")
    time_zone = s.CharField(help_text="For a season's weekly deal.")
    watch_key = s.CharField(help_text="As `invite`, it opens seasons and started games to look at.")
    members = Member(many=True)
    you = Member(allow_null=True)
    season = s.IntegerField(allow_null=True, help_text="The number of the latest.")
    honour_roll = Champion(many=True, help_text="Newest first.")


class Sitter(Output):
    player = s.CharField()
    name = s.CharField()
    exact_points = s.FloatField(allow_null=True, help_text="What this table gave, once it ends.")


class SeasonTable(Output):
    leg = s.IntegerField()
    game = s.CharField()
    number = s.IntegerField()
    status = s.ChoiceField(Status.values)
    seats = Sitter(many=True)


class Standing(Output):
    player = s.CharField()
    name = s.CharField()
    points = s.IntegerField(help_text="Rounded.")
    exact_points = s.FloatField(help_text="What the places go by.")
    by_leg = s.ListField(child=s.FloatField(allow_null=True), help_text="Null for no result.")
    wins = s.IntegerField()
    place = s.IntegerField(help_text="It can be shared.")
    never_came = s.BooleanField(help_text="Only the stand-in has played. It ranks below the rest.")
    has_left = s.BooleanField(help_text="The club, in the course of the season.")


class Season(Output):
    number = s.IntegerField()
    status = s.ChoiceField(SeasonStatus.values)
    legs = s.IntegerField()
    leg = s.IntegerField()
    table_size = s.IntegerField()
    renews = s.BooleanField()
    weekday = s.IntegerField(allow_null=True, help_text="Of the weekly deal, from 0 for Monday.")
    hour = s.IntegerField(help_text="Of the weekly deal, in the club's time zone.")
    deals_at = s.DateTimeField(allow_null=True, help_text="Set while it waits for that hour.")
    waiting = s.BooleanField(help_text="Between two legs, until two members are ready to play.")
    waiting_for = s.ListField(child=s.CharField(), help_text="Those who are then sitting out.")
    tables = SeasonTable(many=True)
    standings = Standing(many=True, help_text="Best first.")
    champions = s.ListField(child=s.CharField(), help_text="Players' ids, once it has finished.")


class ClubRequest(Input):
    name = Name(CLUB_NAME_LENGTH)


class HouseRulesRequest(Input):
    preset = Choice(PRESETS, default=DEFAULT_PRESET)
    rules = RuleOverrides(default=dict, help_text="Any but `dice`, `rounds` and `at_once`.")


class ClubChangeRequest(Input):
    name = Name(CLUB_NAME_LENGTH, required=False)
    house_rules = HouseRulesRequest(required=False, help_text="Replaces the present ones.")
    time_zone = time_zone_field()


class MemberRequest(Input):
    organiser = Boolean()


class SeasonRequest(TermsRequest):
    legs = Integer(1, MOST_LEGS, default=DEFAULT_LEGS)
    table_size = Integer(MIN_PLAYERS, MAX_PLAYERS, default=USUAL_PLAYERS, help_text="The largest.")
    renews = Boolean(default=False, help_text="When it ends, the next starts by itself.")

    weekday = Integer(
        0, 6, allow_null=True, default=None, help_text="Deal each leg on this day. 0 is Monday."
    )
    hour = Integer(
        0, 23, default=DEFAULT_DEAL_HOUR, help_text="With `weekday`, in the club's zone."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        own = {
            name: attrs.pop(name) for name in ("legs", "table_size", "renews", "weekday", "hour")
        }
        return own | {"terms": {name: value for name, value in attrs.items() if value}}


class RenewalRequest(Input):
    renews = Boolean()


class ClubReportRequest(AnyReportRequest):
    about = Choice(
        [
            each
            for each in Report.About.values
            if each not in (Report.About.MESSAGE, Report.About.TABLE_NAME)
        ],
        help_text="`name` leaves a moderator to tell whether the player's or the club's is meant.",
    )
