"""What holds for every request, whichever door it is for."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.urls import resolve
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from dudo_site import errors, logs
from games.values.refusals import Code, RefusedError
from games.web.errors import refused_page
from games.wording import voice

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

GAMES_API = "/api/v1/games/"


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


def skip_ahead_for_the_games_api(get_response: Handler) -> Handler:
    """A second request path: the games API goes from here straight to its view.

    The middleware listed after this one is for browsers, and would be a tenth of what a move costs.
    Of its work, this path repeats what a program needs: a fresh voice, and `RefusalMiddleware`.
    """

    def straight_to_the_view(request: HttpRequest) -> HttpResponse:
        voice.adopt(voice.Voice())
        request.resolver_match = view, args, kwargs = resolve(request.path_info)
        try:
            response: HttpResponse = view(request, *args, **kwargs)
        except Exception as error:
            if (answer := refusing.process_exception(request, error)) is None:
                raise
            return answer
        return response.render() if isinstance(response, SimpleTemplateResponse) else response

    refusing = RefusalMiddleware(straight_to_the_view)

    def middleware(request: HttpRequest) -> HttpResponse:
        return (refusing if request.path.startswith(GAMES_API) else get_response)(request)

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
        if isinstance(error, RefusedError) and not errors.is_for_api(request):
            return refused_page(request, error)
        refusal = error if isinstance(error, RefusedError) else errors.unavailable(error)
        return errors.answer(request, refusal) if refusal else None


def _declared_length(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH") or "0"
    return int(length) if str(length).isdecimal() else 0


def _holds_nul(request: HttpRequest) -> bool:
    return "\0" in request.path or "%00" in request.GET.urlencode() + request.POST.urlencode()
