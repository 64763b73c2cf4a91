"""The `data` of each server-sent event. The schema lists them under a stream's `x-events`."""

from rest_framework import serializers as s

from games.api.serializers.common import Output


class GameStreamData(Output):
    game = s.CharField()
    version = s.IntegerField()
    last_seq = s.IntegerField()


class TableStreamData(Output):
    game = s.CharField()


class NoticeStreamData(Output):
    game = s.CharField(allow_null=True)


PAYLOADS: dict[str, type[Output]] = {
    "game": GameStreamData,
    "chat": TableStreamData,
    "plan": TableStreamData,
    "notice": NoticeStreamData,
}
