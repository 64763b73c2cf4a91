"""Middleware that applies to every request: pages, the API and admin alike."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.middleware.common import CommonMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from dudo_site import errors, logs
from games.values.refusals import Code, RefusedError
from games.web.errors import refused_page

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]


def log_requests(get_response: Handler) -> Handler:
    if not logger.isEnabledFor(logging.INFO):
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        took = {"status": response.status_code, "ms": round(1000 * (time.perf_counter() - began))}
        logger.info("A request was answered", extra=logs.described(request) | took)
        return response

    return middleware


def keep_answers_private(get_response: Handler) -> Handler:
    """Any answer may hold a cup, so no cache may keep one. Static files never get this far."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


class CommonButForProbes(CommonMiddleware):
    """Spares /readyz the check of its Host header, since load balancers ask by IP address."""

    def process_request(self, request: HttpRequest) -> Any:
        return None if request.path == "/readyz" else super().process_request(request)


class RefusalMiddleware:
    """Refuses oversized requests and NULs, and turns a view's `RefusedError` into a response."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if _declared_length(request) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            refusal = RefusedError(Code.TOO_LARGE, _("A request can be 64 KB at most."))
            return errors.answer(request, refusal)
        # PostgreSQL cannot compare NUL, and admin and allauth would pass it on. The API has
        # its own checks, which run in their documented order.
        if not errors.is_for_api(request) and _holds_nul(request):
            refusal = RefusedError(Code.INVALID, _("Text cannot contain a NUL character."))
            return errors.answer(request, refusal)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusedError) and not errors.is_for_api(request):
            return refused_page(request, error)
        refusal = error if isinstance(error, RefusedError) else errors.unavailable(error)
        return errors.answer(request, refusal) if refusal else None


def _declared_length(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH") or "0"
    return int(length) if str(length).isdecimal() else 0


def _holds_nul(request: HttpRequest) -> bool:
    return "\0" in request.path or "%00" in request.GET.urlencode() + request.POST.urlencode()
