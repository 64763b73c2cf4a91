"""How an open page keeps up. See live.js for the other half.

A page sends the stamp of what it shows. The answer is 204 if that is current, and otherwise the
parts that changed, marked with the stamp that they follow from.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

STAMP = "Dudo-Stamp"


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def is_unattended(request: HttpRequest) -> bool:
    """The page is in view but nobody has touched it for a while, so nobody has seen this."""
    return "Dudo-Unattended" in request.headers


def stamp_of(request: HttpRequest) -> str:
    return request.headers.get(STAMP, "")


def unchanged() -> HttpResponse:
    return HttpResponse(status=204)


def update(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return _following(request, render(request, template, context | {"updating": True}))


def reload(request: HttpRequest, address: str) -> HttpResponse:
    """For a page that is too far behind to be updated."""
    return _following(request, go_to(request, address))


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """A plain redirect would land inside the fragment that asked."""
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)


def _following(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    stamp = stamp_of(request)
    response["Dudo-Since"] = stamp if stamp.isascii() and stamp.isprintable() else ""
    return response
