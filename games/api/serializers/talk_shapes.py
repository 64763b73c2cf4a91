from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from games.api.serializers.common import Output
from games.api.serializers.fields import Choice, Input, Prose, Text
from games.api.serializers.requests import EventsQuery
from games.values.talk import MESSAGE_LENGTH, NOTES_LENGTH, Taunt


class Message(Output):
    id = s.IntegerField()
    player = s.CharField()
    name = s.CharField()
    text = s.CharField(help_text="For a taunt, its words in your language.")
    taunt = s.ChoiceField(Taunt.values, allow_null=True)
    after_seq = s.IntegerField(help_text="The last event before it.")
    at = s.DateTimeField()


class MessageRequest(Input):
    text = Prose(MESSAGE_LENGTH, required=False)
    taunt = Choice(Taunt.values, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise s.ValidationError({"text": _("Send either a text or a taunt.")})
        return attrs


class Notes(Input):
    notes = Prose(NOTES_LENGTH, lines=True, allow_blank=True, trim_whitespace=False)


class NotesRequest(Notes):
    base = Prose(NOTES_LENGTH, lines=True, allow_blank=True, trim_whitespace=False, required=False)


class ChatQuery(EventsQuery):
    player = Text(
        max_length=32, required=False, help_text="Only theirs, even if you have blocked them."
    )
