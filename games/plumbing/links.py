"""Absolute URLs, for links that leave this browser: invites, QR codes and mail."""

from contextlib import suppress
from enum import StrEnum
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static

_origin = "http://localhost:8000"


class Reach(StrEnum):
    """From where a link can be opened, as far as its host tells."""

    THIS_MACHINE = "machine"
    HOME_NETWORK = "home"
    ANYWHERE = "anywhere"


def set_origin(origin: str) -> None:
    """Records where this server can be reached, for use when DUDO_BASE_URL is not set."""
    global _origin
    _origin = origin


def absolute(path: str, request: HttpRequest | None = None) -> str:
    if settings.BASE_URL:
        return f"{settings.BASE_URL}{path}"
    if request is not None:
        link = request.build_absolute_uri(path)
        # A host who browses at localhost still needs a link that works on a friend's phone.
        if not is_loopback(link) or is_loopback(_origin):
            return link
    return f"{_origin}{path}"


def spoken(request: HttpRequest) -> str:
    """The site's address as one would read it out to a room."""
    return absolute("/", request).removeprefix("https://").removesuffix("/")


def reach_of(link: str) -> Reach:
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        address = ip_address(host)
        if address.is_loopback or address.is_unspecified:
            return Reach.THIS_MACHINE
        return Reach.ANYWHERE if address.is_global else Reach.HOME_NETWORK
    if f".{host}".endswith(".localhost"):
        return Reach.THIS_MACHINE
    is_at_home = "." not in host or host.endswith((".local", ".lan", ".home.arpa", ".internal"))
    return Reach.HOME_NETWORK if is_at_home else Reach.ANYWHERE


def is_loopback(link: str) -> bool:
    return reach_of(link) == Reach.THIS_MACHINE


def portrait_of(level: str) -> str:
    return static(f"games/img/bots/{level}.svg")
