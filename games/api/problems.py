"""Refusals as RFC 9457 problems."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from rest_framework.exceptions import MethodNotAllowed, ValidationError

from games.values.refusals import Code, RefusedError

MEDIA_TYPE = "application/problem+json"


def problem(refusal: RefusedError) -> HttpResponse:
    body: dict[str, Any] = {
        "type": "about:blank",
        "title": HTTPStatus(refusal.status).phrase,
        "status": refusal.status,
        "code": refusal.code,
        "detail": refusal.detail,
    }
    if refusal.code is Code.INVALID:
        body["errors"] = refusal.errors or {}
    headers = refusal.headers
    if refusal.code is Code.NOT_AUTHENTICATED:
        headers["WWW-Authenticate"] = "Bearer"
    return JsonResponse(body, status=refusal.status, content_type=MEDIA_TYPE, headers=headers)


def handle_exception(error: Exception, context: Mapping[str, Any]) -> HttpResponse | None:
    if isinstance(error, ValidationError) and isinstance(error.detail, dict):
        errors = {str(field): _messages(detail) for field, detail in error.detail.items()}
        detail = " ".join(f"{field}: {messages[0]}" for field, messages in errors.items())
        error = RefusedError(Code.INVALID, detail, errors=errors)
    elif isinstance(error, MethodNotAllowed):
        allowed = ", ".join(context["view"].allowed_methods)
        error = RefusedError(Code.METHOD_NOT_ALLOWED, _("This route takes %s.") % allowed)
    return problem(error) if isinstance(error, RefusedError) else None


def _messages(detail: Any) -> list[str]:
    """Flattens a nested field's errors, so that `errors` has one shape."""
    if isinstance(detail, dict):
        return [
            each if key == "non_field_errors" else f"{key}: {each}"
            for key, inner in detail.items()
            for each in _messages(inner)
        ]
    return [str(each) for each in detail]
