"""Input fields that never convert JSON types: "3" is not a number, and `true` is not 1."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.values.names import PLAYER_NAME_LENGTH, clean_name, clean_player_name, clean_prose
from games.values.refusals import quotable
from games.wording.typed import number_in, yes_in

LARGEST_INTEGER = 2**31 - 1
MOST_UNKNOWN_FIELDS_NAMED = 10


class Input(serializers.Serializer[Any]):
    # No docstring: it would become the description of every schema made from this.

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise serializers.ValidationError([_("Send an object.")])
        # Unknown fields are refused, because ignoring a misspelt one would start the wrong game.
        if unknown := [key for key in data if key not in self.fields]:
            message = _("There is no such field. The fields are: %s.") % ", ".join(self.fields)
            raise serializers.ValidationError(
                {quotable(key): [message] for key in unknown[:MOST_UNKNOWN_FIELDS_NAMED]}
            )
        return super().to_internal_value(data)


class Integer(serializers.IntegerField):
    def __init__(self, least: int = 0, most: int = LARGEST_INTEGER, **kwargs: Any) -> None:
        super().__init__(min_value=least, max_value=most, **kwargs)

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            raise serializers.ValidationError(_("Send a whole number, without quotes."))
        return data


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise serializers.ValidationError(_("Send a string."))
        return super().to_internal_value(data)


class Name(Text):
    def __init__(self, length: int, **kwargs: Any) -> None:
        self.length = length
        super().__init__(help_text=f"Up to {length} characters.", **kwargs)

    def to_internal_value(self, data: Any) -> str:
        typed = super().to_internal_value(data)
        return clean_name(typed, max_length=self.length, may_be_empty=self.allow_blank)


class PlayerName(Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(help_text=f"Up to {PLAYER_NAME_LENGTH} characters.", **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return clean_player_name(super().to_internal_value(data))


class Prose(Text):
    def __init__(self, length: int, *, lines: bool = False, **kwargs: Any) -> None:
        self.length, self.lines = length, lines
        super().__init__(help_text=f"Up to {length} characters.", **kwargs)

    def to_internal_value(self, data: Any) -> str:
        typed = super().to_internal_value(data)
        return clean_prose(typed, max_length=self.length, lines=self.lines)


class Items(serializers.ListField):
    """A list whose length is checked first. DRF checks it only after validating every item."""

    def __init__(self, child: Any, most: int, **kwargs: Any) -> None:
        self.most = most
        super().__init__(child=child, max_length=most, **kwargs)

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > self.most:
            self.fail("max_length", max_length=self.most)
        return super().to_internal_value(data)


class Boolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise serializers.ValidationError(_("Send true or false, without quotes."))
        return data


@extend_schema_field({"type": "string", "pattern": r"^\d\d?:\d\d$", "examples": ["23:00"]})
class TimeOfDay(serializers.TimeField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(format="%H:%M", input_formats=["%H:%M"], **kwargs)


class Choice(serializers.ChoiceField):
    def __init__(self, values: Iterable[str], **kwargs: Any) -> None:
        super().__init__(list(values), **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or data not in self.choices:
            raise serializers.ValidationError(_("Choose one of: %s.") % ", ".join(self.choices))
        return data


class TypedNumber(serializers.IntegerField):
    """A number in a query string, read as a person might type it: "15", "15.0" or "fifteen"."""

    def __init__(self, least: int, most: int, **kwargs: Any) -> None:
        self.least, self.most = least, most
        missing = {"required": gettext_lazy("This is missing. Give a number.")}
        super().__init__(min_value=least, max_value=most, error_messages=missing, **kwargs)

    def to_internal_value(self, data: Any) -> int:
        return number_in(data, least=self.least, most=self.most)


class TypedBoolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        return yes_in(data)
