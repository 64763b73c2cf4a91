"""One shape for each type of event. A detail that is not listed here is not sent."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers as s

import games.engine.events
from games.api.serializers.common import Output, integers
from games.api.serializers.games import Bid, Occupant, Reveal
from games.values import events
from games.values.clocks import Pause
from games.values.presence import Absence


class EventBasics(Output):
    seq = s.IntegerField()
    version = s.IntegerField(help_text="The game's version after this event.")
    round = s.IntegerField(allow_null=True, help_text="Null before the game starts.")
    at = s.DateTimeField()
    text = s.CharField(required=False, help_text="In your language. Not in an export.")
    link = s.CharField(required=False, help_text="Add `?invite=` for someone who has no seat.")


def _event(
    told: type[events.StoryEvent], *bases: type[Output], **fields: Any
) -> tuple[str, type[Output]]:
    kind = str(told.type)
    name = kind.title().replace("_", "") + "Event"
    return kind, type(name, (EventBasics, *bases), {"type": s.ChoiceField([kind]), **fields})


SHAPES = dict(
    [
        _event(events.Joined, Occupant),
        _event(events.WentAway, seat=s.IntegerField(), reason=s.ChoiceField(Absence.values)),
        _event(events.Paused, reason=s.ChoiceField(Pause.values)),
        _event(events.Resumed),
        _event(
            events.Extended,
            seat=s.IntegerField(),
            seconds=s.IntegerField(),
            bell=s.BooleanField(default=False, help_text="The bell was put back, for everyone."),
        ),
        _event(events.Returned, seat=s.IntegerField()),
        _event(
            events.SeatPassed, seat=s.IntegerField(), player=s.CharField(), former=s.CharField()
        ),
        _event(events.Left, Occupant),
        _event(events.Removed, Occupant),
        _event(events.HostChanged, seat=s.IntegerField()),
        _event(events.SeatsOrdered, order=integers()),
        _event(events.SettingsChanged, changed=s.ListField(child=s.CharField())),
        _event(events.Cancelled, by=s.ChoiceField(["host", "moderator", "clock", "rival"])),
        _event(
            games.engine.events.RoundStarted,
            opener=s.IntegerField(),
            palifico=s.BooleanField(),
            dice_counts=integers(),
            commitment=s.CharField(),
            order=integers(default=list, help_text="Empty where play goes round the table."),
        ),
        _event(
            games.engine.events.BidPlaced,
            Bid,
            stand_in=s.BooleanField(help_text="The stand-in made the bid."),
        ),
        _event(games.engine.events.Reveal, Reveal),
        _event(
            games.engine.events.Resigned,
            seat=s.IntegerField(),
            forfeit=s.BooleanField(help_text="Time ran out."),
            removed=s.BooleanField(help_text="By a moderator."),
        ),
        _event(games.engine.events.RoundVoided),
        _event(games.engine.events.Eliminated, seat=s.IntegerField(), place=s.IntegerField()),
        _event(
            games.engine.events.Finished,
            winner=s.IntegerField(allow_null=True, help_text="Null if first place is shared."),
            never_came=integers(default=list, help_text="Seats ranked last for never playing."),
        ),
    ]
)


def any_events() -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(
        component_name="Event", serializers=dict(SHAPES), resource_type_field_name="type", many=True
    )
