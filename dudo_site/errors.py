"""Errors raised outside a view, answered as a problem to programs and as a page to people."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.api.problems import problem
from games.refusals import Code, RefusedError
from games.web.errors import error_page


def is_for_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def answer(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    return problem(refusal) if is_for_api(request) else error_page(request, refusal)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, RefusedError(Code.INVALID, _("The request could not be read.")))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, RefusedError(Code.FORBIDDEN, _("You are not allowed to do that.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, RefusedError(Code.NOT_FOUND, _("There is nothing at this address.")))


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("Something went wrong on our side. It is safe to try again.")
    return answer(request, RefusedError(Code.SERVER_ERROR, detail))


def rate_limited(request: HttpRequest) -> HttpResponse:
    """allauth's limits end here."""
    detail = _("Too many tries. Wait a minute and try again.")
    return answer(request, RefusedError(Code.RATE_LIMITED, detail, retry_after=60))
