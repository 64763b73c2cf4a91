"""What holds for every request, whichever door it is for."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from dudo_site import errors
from games.refusals import Code, RefusedError

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]


def keep_answers_private(get_response: Handler) -> Handler:
    """Any answer may hold a cup, so no cache may keep one. Static files never get this far."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


class RefusalMiddleware:
    """Turns away what no view should read, and answers for refusals that a view lets through."""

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
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database is unavailable: %s", error)
            detail = _("The server cannot reach its database. It is safe to try again.")
            error = RefusedError(Code.UNAVAILABLE, detail, retry_after=5)
        return errors.answer(request, error) if isinstance(error, RefusedError) else None


def _declared_length(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH") or "0"
    return int(length) if str(length).isdecimal() else 0


def _holds_nul(request: HttpRequest) -> bool:
    return "\0" in request.path or "%00" in request.GET.urlencode() + request.POST.urlencode()
