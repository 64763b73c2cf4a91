"""One shape for each type of event. A detail that is not listed here is not sent."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers as s

from games.api.serializers.common import Output, integers
from games.api.serializers.games import Bid, Occupant, Reveal
from games.choices import Absence, Pause


class EventBasics(Output):
    seq = s.IntegerField()
    version = s.IntegerField(help_text="The game's version after this event.")
    round = s.IntegerField(allow_null=True, help_text="Null before the game starts.")
    at = s.DateTimeField()


def _event(kind: str, *bases: type[Output], **fields: Any) -> tuple[str, type[Output]]:
    name = kind.title().replace("_", "") + "Event"
    return kind, type(name, (EventBasics, *bases), {"type": s.ChoiceField([kind]), **fields})


SHAPES = dict(
    [
        _event("joined", Occupant),
        _event("away", seat=s.IntegerField(), reason=s.ChoiceField(Absence.values)),
        _event("paused", reason=s.ChoiceField(Pause.values)),
        _event("resumed"),
        _event("extended", seat=s.IntegerField(), seconds=s.IntegerField()),
        _event("returned", seat=s.IntegerField()),
        _event("left", Occupant),
        _event("removed", Occupant),
        _event("host_changed", seat=s.IntegerField()),
        _event("seats_ordered", order=integers()),
        _event("settings_changed", changed=s.ListField(child=s.CharField())),
        _event("cancelled", by=s.ChoiceField(["host", "moderator", "clock"])),
        _event(
            "round_started",
            opener=s.IntegerField(),
            palifico=s.BooleanField(),
            dice_counts=integers(),
            commitment=s.CharField(),
        ),
        _event("bid", Bid, stand_in=s.BooleanField(help_text="The stand-in made the bid.")),
        _event("reveal", Reveal),
        _event(
            "resigned",
            seat=s.IntegerField(),
            forfeit=s.BooleanField(help_text="Time ran out."),
            removed=s.BooleanField(help_text="By a moderator."),
        ),
        _event("eliminated", seat=s.IntegerField(), place=s.IntegerField()),
        _event("finished", winner=s.IntegerField()),
    ]
)


def any_events() -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(
        component_name="Event", serializers=dict(SHAPES), resource_type_field_name="type", many=True
    )
