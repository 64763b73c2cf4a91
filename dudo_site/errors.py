"""Errors raised outside a view, answered as a problem to programs and as a page to people."""

import logging
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.api.problems import problem
from games.values.refusals import Code, RefusedError
from games.web.errors import error_page

logger = logging.getLogger(__name__)

POSTGRES_DISK_FULL = "53100"
SQLITE_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


def is_for_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def answer(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    return problem(refusal) if is_for_api(request) else error_page(request, refusal)


def unavailable(error: BaseException | None) -> RefusedError | None:
    """Returns a refusal if the database caused the error, even one that a session has wrapped."""
    while error and not isinstance(error, OperationalError | InterfaceError):
        error = error.__context__
    if error is None:
        return None
    logger.error("The database is unavailable", extra={"error": error})
    code = getattr(error.__cause__, "sqlstate", getattr(error.__cause__, "sqlite_errorname", ""))
    if code in (POSTGRES_DISK_FULL, *SQLITE_CANNOT_WRITE):
        detail = _("The server's disk is full or failing. It is safe to try again.")
    else:
        detail = _("The server cannot reach its database. It is safe to try again.")
    return RefusedError(Code.UNAVAILABLE, detail, retry_after=5)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    unreadable = RefusedError(Code.INVALID, _("The request could not be read."))
    return answer(request, unavailable(exception) or unreadable)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, RefusedError(Code.FORBIDDEN, _("You are not allowed to do that.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, RefusedError(Code.NOT_FOUND, _("There is nothing at this address.")))


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("Something went wrong on our side. It is safe to try again.")
    return answer(request, unavailable(sys.exception()) or RefusedError(Code.SERVER_ERROR, detail))


def rate_limited(request: HttpRequest) -> HttpResponse:
    """allauth calls this view when a visitor exceeds one of its rate limits."""
    detail = _("Too many tries. Wait a minute and try again.")
    return answer(request, RefusedError(Code.RATE_LIMITED, detail, retry_after=60))
