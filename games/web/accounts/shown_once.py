"""Shows a new code or token so that a reload, Back or a double tap does not make another.

The secret is worked out from the form's nonce and the session, so a repeat gives the same one, and
the page that the form leads to can show it again for a while. Only its digest is ever stored.
"""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.http import urlencode

from games.identifiers import digest, new_id

SHOWN_FOR = timedelta(minutes=15)


def make(request: HttpRequest) -> tuple[bytes, HttpResponse]:
    """Returns the seed for this form's secret, and a redirect to the page that shows it."""
    nonce = digest(request.POST.urlencode() if request.POST.get("nonce") else new_id())[:24]
    ticket = signing.dumps(nonce, salt=__name__)
    return _seed(request, nonce), redirect(f"{request.path}?{urlencode({'made': ticket})}")


def made(request: HttpRequest) -> bytes | None:
    """Returns the seed for the URL's `made` ticket, or None if it is invalid or expired."""
    try:
        nonce = signing.loads(request.GET.get("made", ""), salt=__name__, max_age=SHOWN_FOR)
    except signing.BadSignature:
        return None
    return _seed(request, nonce)


def _seed(request: HttpRequest, nonce: str) -> bytes:
    facts = f"{request.path} {request.session.session_key} {nonce}"
    return salted_hmac(__name__, facts, algorithm="sha256").digest()
