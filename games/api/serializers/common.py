from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers

from games.values.emblems import ANIMALS, COLOURS, ROBOT
from games.values.refusals import Code

Output = serializers.Serializer[Any]


class Problem(Output):
    """RFC 9457, with a stable `code`."""

    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.ChoiceField([code.value for code in Code])
    detail = serializers.CharField(help_text="What would be right, in words for a person.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text="With `invalid`: the messages for each field.",
    )


def page_of(name: str, results: Any) -> Any:
    return inline_serializer(
        f"{name}Page", {"results": results, "next": serializers.URLField(allow_null=True)}
    )


def integers(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **kwargs)


class Emblem(Output):
    animal = serializers.ChoiceField([*ANIMALS, ROBOT])
    colour = serializers.ChoiceField(list(COLOURS))
