"""Answers an open page's requests for updates. live.js is the client.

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
    """Whether the page has been untouched for so long that nobody is likely to be looking."""
    return "Dudo-Unattended" in request.headers


def stamp_of(request: HttpRequest) -> str:
    return request.headers.get(STAMP, "")


def unchanged() -> HttpResponse:
    return HttpResponse(status=204)


def update(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return _following(request, render(request, template, context | {"updating": True}))


def reload(request: HttpRequest, address: str) -> HttpResponse:
    """Reloads a page that is too far behind to be updated."""
    return _following(request, go_to(request, address))


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """Redirects the whole page. htmx would load a plain redirect into a fragment."""
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)


def _following(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    stamp = stamp_of(request)
    response["Dudo-Since"] = stamp if stamp.isascii() and stamp.isprintable() else ""
    return response
