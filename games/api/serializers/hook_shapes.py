from typing import Any

from rest_framework import serializers as s

from games.api.serializers.common import Output
from games.api.serializers.fields import Choice, Input, Text
from games.delivery.channels.services import addresses
from games.notifications.models import Service


class AddressRequest(Input):
    service = Choice(Service.values)
    address = Text(max_length=addresses.LONGEST, help_text="It is never shown again.")


class Addressed(Output):
    service = s.ChoiceField(Service.values)
    host = s.SerializerMethodField()

    def get_host(self, row: Any) -> str:
        return addresses.host_of(row.endpoint)


class Hook(Addressed):
    id = s.IntegerField()


class Feed(Addressed):
    id = s.CharField()
    off = s.BooleanField(source="is_off", help_text="Its address is gone. A test switches it on.")
    tried_at = s.DateTimeField(allow_null=True)
    cause = s.CharField(allow_blank=True, help_text="Why that try failed. Empty if it did not.")


class WithSecret(Output):
    secret = s.CharField(allow_blank=True, help_text="For `json`: to check signatures with.")


class NewHook(Hook, WithSecret):
    pass


class NewFeed(Feed, WithSecret):
    pass
