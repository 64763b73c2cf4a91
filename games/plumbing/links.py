"""Absolute URLs, for links that leave this browser: invites, QR codes and mail."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static

_origin = "http://localhost:8000"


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


def is_loopback(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def portrait_of(level: str) -> str:
    return static(f"games/img/bots/{level}.svg")
