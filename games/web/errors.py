"""Refusals, for people."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from games.values.refusals import Code, RefusedError


def error_page(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    if request.headers.get("HX-Request"):
        if refusal.code is Code.NOT_FOUND:
            # The seat or the session has gone, and the whole page explains that best.
            return HttpResponseClientRefresh()
        response = HttpResponse(status=refusal.status, headers=refusal.headers)
        return tell(request, response, refusal.detail)
    # Rendered without the request, since the database behind its session may be the trouble.
    context = {
        "detail": refusal.detail,
        "not_found": refusal.code is Code.NOT_FOUND,
        "here": request.path,
    }
    page = render_to_string("pages/error.html", context)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)


def tell(request: HttpRequest, response: HttpResponse, message: str) -> HttpResponse:
    """Shows a message over the page that this response updates or leads to."""
    if request.headers.get("HX-Request") and "HX-Redirect" not in response:
        return trigger_client_event(response, "dudo:toast", {"message": message})
    messages.warning(request, message)
    return response


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = _("That page was out of date, or cookies are off. Reload it and try again.")
    return error_page(request, RefusedError(Code.FORBIDDEN, detail))
