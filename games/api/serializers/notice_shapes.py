from typing import Any

from rest_framework import serializers as s

from games.api.serializers.common import Output
from games.api.serializers.fields import Choice, Input, Integer, Items, Text
from games.delivery.channels.push.devices import LONGEST_ENDPOINT
from games.delivery.channels.registry import CHANNELS
from games.delivery.messages import in_the_app, page_for
from games.delivery.states import RESULTS, STATES
from games.notifications.models import Kind
from games.notifications.notice_choices import Topic
from games.plumbing import links
from games.projections.notices import Notice


class Notification(Output):
    id = s.CharField()
    kind = s.ChoiceField(Kind.values)
    game = s.CharField(allow_null=True, help_text="The game's id. Null if it is about no game.")
    created_at = s.DateTimeField()
    read = s.BooleanField()
    club = s.CharField(allow_null=True, help_text="The club's id, if it is about one.")
    text = s.SerializerMethodField()
    link = s.SerializerMethodField()

    def get_link(self, notice: Notice) -> str:
        return links.absolute(page_for(notice))

    def get_text(self, notice: Notice) -> str:
        return in_the_app(notice)


def _topics(**kwargs: Any) -> s.ListField:
    return Items(Choice(Topic.values), len(Topic), **kwargs)


class ChannelState(Output):
    state = s.ChoiceField(STATES)
    last_result = s.ChoiceField(RESULTS, allow_null=True, help_text="Within about a week.")
    last_at = s.DateTimeField(allow_null=True)


class NoticeSettings(Output):
    channels = s.DictField(child=ChannelState(), help_text="How each really stands.")
    push_key = s.CharField(help_text="The server's VAPID public key, to subscribe with.")
    devices = s.IntegerField(help_text="How many are subscribed to push.")

    def get_fields(self) -> dict[str, Any]:
        return {name: _topics() for name in sorted(CHANNELS)} | super().get_fields()


class NoticeSettingsRequest(Input):
    def get_fields(self) -> dict[str, Any]:
        help_text = "An empty list switches the channel off."
        return {name: _topics(required=False, help_text=help_text) for name in sorted(CHANNELS)}


class PushKeys(Input):
    p256dh = Text(max_length=128)
    auth = Text(max_length=32)


class EndpointRequest(Input):
    endpoint = Text(max_length=LONGEST_ENDPOINT)


class SubscriptionRequest(EndpointRequest):
    keys = PushKeys()
    expirationTime = Integer(0, 2**53, required=False, allow_null=True)  # noqa: N815 - the browser's


class TestResult(Output):
    channels = s.ListField(child=s.ChoiceField(sorted(CHANNELS)))
