"""Holidays and paces."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from games.actions.people import holidays, their_tables
from games.api.serializers.common import Output, page_of
from games.api.serializers.fields import Boolean, Input, Integer
from games.api.serializers.rules import RuleOverrides
from games.api.views.base import OpenRoute, Route, shown, whole_list
from games.engine.rules import PRESETS
from games.projections.holidays import AtATable, allowance, at_my_tables
from games.values.paces import PACES, estimates
from games.values.presence import HOLIDAY_DAYS, HolidayEffect
from games.wording.holidays import describe_effect
from games.wording.paces import pace_name


class Allowance(Output):
    until = s.DateTimeField(allow_null=True, help_text="Null unless you are on holiday.")
    days_left = s.IntegerField(help_text="Besides those of a holiday that is on.")


class HolidayTable(Output):
    game = s.CharField(help_text="Its id.")
    name = s.CharField()
    effect = s.ChoiceField(HolidayEffect.values)
    text = s.SerializerMethodField()

    def get_text(self, table: AtATable) -> str:
        return describe_effect(table.effect)


class HolidayRequest(Input):
    days = Integer(1, HOLIDAY_DAYS, help_text="Its whole length.")
    from_now = Boolean(required=False, help_text="During a holiday, count `days` from now instead.")


class Pace(Output):
    id = s.ChoiceField(list(PACES))
    name = s.CharField()
    dice = s.IntegerField()
    turn_seconds = s.IntegerField(allow_null=True, help_text="Null where rounds have a bell.")
    round_seconds = s.IntegerField(allow_null=True)
    game_seconds = s.IntegerField(allow_null=True)
    rules = RuleOverrides(source="options", help_text="What it sets besides `dice`.")
    preset = s.ChoiceField(
        list(PRESETS), allow_null=True, help_text="Null keeps the table's rules."
    )
    estimated_seconds = s.DictField(child=s.IntegerField(), help_text="By the number of players.")


class Holiday(Route):
    @extend_schema(responses=Allowance)
    def get(self, request: Request) -> Response:
        """Whether you are on holiday, and the days that you have left."""
        return Response(shown(Allowance, allowance(self.player)))

    @extend_schema(request=HolidayRequest, responses=Allowance)
    def put(self, request: Request) -> Response:
        """Starts a holiday now at all your stand-in tables, or changes the length of this one."""
        holidays.take_holiday(player=self.player, **self.body(HolidayRequest))
        return self.get(request)

    @extend_schema(responses={200: Allowance})
    def delete(self, request: Request) -> Response:
        """Ends your holiday, and gives back the days not begun."""
        holidays.end_holiday(player=self.player)
        return self.get(request)


class HolidayTables(Route):
    @extend_schema(responses=page_of("HolidayTable", HolidayTable(many=True)))
    def get(self, request: Request) -> Response:
        """What a holiday of yours does, or would do, at each of your open tables."""
        return whole_list(HolidayTable, at_my_tables(self.player))


class BackEverywhere(Route):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Takes your seat back from the stand-in at every table where you are away."""
        self.refuse_broken_body()
        their_tables.come_back_everywhere(self.player)
        return Response(status=204)


class Paces(OpenRoute):
    @extend_schema(responses=page_of("Pace", Pace(many=True)))
    def get(self, request: Request) -> Response:
        """Ready-made choices of dice and clock, with how long a game should take."""
        paces = (
            asdict(pace) | {"id": id, "name": pace_name(id), "estimated_seconds": estimates()[id]}
            for id, pace in PACES.items()
        )
        return whole_list(Pace, paces)
