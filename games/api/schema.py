"""What the OpenAPI schema says beyond the serializers."""

from threading import Lock
from typing import Any

from django.utils.translation import get_language
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from games.api.problems import MEDIA_TYPE
from games.api.serializers.common import Problem
from games.api.serializers.streams import PAYLOADS
from games.http import streams
from games.values.refusals import STATUS

INVITE = OpenApiParameter("invite", str, description="Opens a private game without a seat in it.")
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="Any text of up to 255 characters. The same request and key act only once.",
)


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "games.api.authentication.BearerAuthentication"
    name = "bearer"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Generator(SchemaGenerator):
    """Builds the schema once per language, under a lock because drf-spectacular uses globals."""

    _lock = Lock()
    _by_language: dict[str | None, Any] = {}

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        with self._lock:
            if (language := get_language()) not in self._by_language:
                self._by_language[language] = super().get_schema(request, public)  # type: ignore[no-untyped-call]
            return self._by_language[language]


class Schema(AutoSchema):
    """Adds the errors that each route can answer with, judging by its path, method and token."""

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        bodies = super()._get_response_bodies(direction)
        content = {MEDIA_TYPE: {"schema": self.resolve_serializer(Problem(), direction).ref}}
        for status in self._problem_statuses():
            codes = ", ".join(f"`{code}`" for code in STATUS if STATUS[code] == status)
            bodies[str(status)] = {"description": codes, "content": content}
        if stream := bodies.get("200", {}).get("content", {}).get(streams.MEDIA_TYPE):
            stream["x-events"] = {"ready": {"type": "object", "maxProperties": 0}} | {
                name: self.resolve_serializer(shape(), direction).ref
                for name, shape in PAYLOADS.items()
            }
        return bodies

    def _problem_statuses(self) -> list[int]:
        statuses = {400, 403, 413, 429, 503}
        if self.view.authentication_classes:
            statuses.add(401)
        if "{" in self.path:
            statuses |= {404} if self.method == "GET" else {404, 409}
        if self.path.endswith(("/coach/", "/result/", "/lobby/play/")):
            statuses.add(409)
        if self.path.endswith("/moves/"):
            statuses.add(422)
        return sorted(statuses)
