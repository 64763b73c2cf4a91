"""The rule options, described from the engine's own list and checked by the engine."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.engine.rules import OPTIONS, OptionValue, Rules

_JSON_TYPES: dict[type, str] = {bool: "boolean", int: "integer", str: "string"}


def _described(values: tuple[OptionValue, ...]) -> dict[str, Any]:
    kind = _JSON_TYPES[type(values[-1])]
    return {"type": [kind, "null"] if None in values else kind, "enum": list(values)}


_SCHEMA = {
    "type": "object",
    "properties": {option: _described(values) for option, values in OPTIONS.items()},
}


@extend_schema_field({**_SCHEMA, "required": list(OPTIONS)}, component_name="Rules")
class AllRules(serializers.Field[Rules, Any, dict[str, Any], Any]):
    def to_representation(self, value: Rules) -> dict[str, Any]:
        return value.to_json()


@extend_schema_field({**_SCHEMA, "additionalProperties": False}, component_name="RuleOverrides")
class RuleOverrides(serializers.DictField):
    pass
