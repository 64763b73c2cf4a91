"""Turns a `RefusedError` into an error page or a message."""

import logging

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import (
    HttpResponseClientRedirect,
    HttpResponseClientRefresh,
    trigger_client_event,
)

from games.http.sessions import current_player
from games.projections.access import how_they_went, no_such_table
from games.projections.clubs import no_such_club
from games.values.events import TableEvent
from games.values.refusals import Code, RefusedError

logger = logging.getLogger(__name__)


def error_page(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    if refusal.code is Code.NOT_FOUND:
        return _not_found(request, refusal)
    if request.headers.get("HX-Request"):
        response = HttpResponse(status=refusal.status, headers=refusal.headers)
        return tell(request, response, refusal.detail)
    return _page(request, refusal)


def refused_page(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    """Sends a refused form back to its page with the reason, or else shows an error."""
    back = request.headers.get("Referer", "")
    is_a_button = request.method == "POST" and not request.headers.get("HX-Request")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host())
    if is_a_button and is_ours and refusal.code is not Code.NOT_FOUND and "/admin/" not in back:
        return tell(request, HttpResponseRedirect(back), refusal.detail)
    return error_page(request, refusal)


def _not_found(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    game_id = request.resolver_match.kwargs.get("game_id") if request.resolver_match else None
    if refusal.detail == no_such_club().detail and not request.user.is_authenticated:
        detail = _("Open the club's own link from your chat, or sign in if you are a member.")
        heading = _("This page is for the club's members")
        return _page(request, refusal, heading=heading, detail=detail, sign_in=True)
    is_a_table = game_id is not None and refusal.detail == no_such_table().detail
    player = current_player(request) if is_a_table else None
    gone = how_they_went(game_id or "", player) if player else None
    if request.headers.get("HX-Request"):
        # The seat or the session has gone, and a whole page explains that best.
        is_leaving = gone == TableEvent.LEFT
        return (
            HttpResponseClientRedirect(reverse("home"))
            if is_leaving
            else HttpResponseClientRefresh()
        )
    if gone:
        left, removed = (
            _("You gave up your seat at this table."),
            _("You were removed from this table."),
        )
        detail = left if gone == TableEvent.LEFT else removed
        return _page(request, refusal, heading=_("You have no seat here now"), detail=detail)
    if is_a_table and player is None:
        detail = _("If you have a seat at this table, sign in to get back to it.")
        return _page(
            request, refusal, heading=_("Sign in to see this table"), detail=detail, sign_in=True
        )
    return _page(request, refusal, heading=_("Nothing here"), sign_in=True)


def _page(request: HttpRequest, refusal: RefusedError, **words: object) -> HttpResponse:
    # Rendered without the request, since the database behind its session may be the trouble.
    usual = {"heading": _("That did not work"), "detail": refusal.detail, "here": request.path}
    page = render_to_string("pages/error.html", usual | words)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)


def tell(request: HttpRequest, response: HttpResponse, message: str) -> HttpResponse:
    """Shows a message over the page that this response updates or leads to."""
    if request.headers.get("HX-Request") and "HX-Redirect" not in response:
        return trigger_client_event(response, "dudo:toast", {"message": message})
    messages.warning(request, message)
    return response


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.headers.get("Origin", "").startswith("https://") and not request.is_secure():
        logger.error("A form came through HTTPS. Set DUDO_BASE_URL and DUDO_PROXY_COUNT")
        detail = _("This server is not set up for this address. Its owner must set DUDO_BASE_URL.")
        return error_page(request, RefusedError(Code.FORBIDDEN, detail))
    detail = _("That page was out of date, or cookies are off. Reload it and try again.")
    return error_page(request, RefusedError(Code.FORBIDDEN, detail))
