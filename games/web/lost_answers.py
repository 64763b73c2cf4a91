"""Lets a browser recover when the server acted but its response was lost."""

from collections.abc import Callable
from contextlib import suppress

from django.contrib import auth, messages
from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from games.accounts.models import Browser, Player
from games.actions.people import browsers, players
from games.identifiers import digest
from games.web import live

NEWCOMER = "cookie_is_on_its_way"
"""This session key marks a new guest whose cookie has not come back yet."""
REPLACES = "replaces_session"
"""This session key names the old session, which ends when the new one is first used."""
ON_THE_WAY = "on_the_way"
"""This session key holds a form's redirect until the browser follows it."""
RETRY_SECONDS = 3600
MOST_IN_DOUBT = 5


def browsers_key(request: HttpRequest) -> str:
    """Identifies a browser by its CSRF secret, which it has even before it has a session."""
    return str(request.META.get("CSRF_COOKIE") or "")


def follow_up(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Notes which responses arrived, and restores a new guest's session if its cookie was lost."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # If the database is down, the view will hit the error and report it.
        with suppress(DatabaseError, InterfaceError):
            if auth.SESSION_KEY in request.session:
                _note_arrivals(request)
            elif (key := browsers_key(request)) and (lost := players.undelivered_session(key)):
                request.session = SessionStore(lost)
                request.session.modified = True
                _note_the_page(request)
        return get_response(request)

    return middleware


def _note_arrivals(request: HttpRequest) -> None:
    if request.session.pop(NEWCOMER, False):
        players.forget_signup(request.session[auth.SESSION_KEY])
    if replaced := request.session.pop(REPLACES, None):
        old = Browser.objects.filter(session_key=replaced)
        if browser := old.first():
            browsers.sign_out(browser.player, old)
        SessionStore(replaced).delete()
    _note_the_page(request)


def _note_the_page(request: HttpRequest) -> None:
    if request.session.get(ON_THE_WAY, {}).get("to") == request.path:
        del request.session[ON_THE_WAY]


def replace_session(request: HttpRequest) -> None:
    """Starts a new session but keeps the old until it is used, in case the response is lost."""
    replaced, request.session = request.session.session_key, SessionStore()
    request.session[REPLACES] = replaced


def lead_to(request: HttpRequest, address: str, *, choice: str = "") -> HttpResponse:
    """Redirects to what a form made, and remembers the address for `earlier_answer`."""
    request.session[ON_THE_WAY] = {
        "from": request.get_full_path(),
        "choice": choice,
        "to": address,
        "until": timezone.now().timestamp() + RETRY_SECONDS,
    }
    return live.go_to(request, address)


def earlier_answer(request: HttpRequest, *, choice: str = "") -> HttpResponse | None:
    """Repeats a form's redirect if the browser is back at the form without having followed it.

    A nonce cannot detect this, since Back and Reload bring a new one.
    """
    sent = request.session.get(ON_THE_WAY)
    if not sent or sent["from"] != request.get_full_path():
        return None
    if timezone.now().timestamp() > sent["until"]:
        return None
    if request.method != "POST":
        messages.info(request, _("That had gone through, so here it is."))
    elif sent["choice"] != choice:
        return None
    return live.go_to(request, sent["to"])


def note_handled(request: HttpRequest, player: Player, words: str) -> None:
    """Records that a background form was handled, and its message, for `settle_doubts`."""
    if name := request.headers.get("Dudo-Sending"):
        cache.set(_handled(player, name), words, RETRY_SECONDS)


def settle_doubts(request: HttpRequest, player: Player, response: HttpResponse) -> HttpResponse:
    """Tells a page which of its unanswered forms were handled."""
    names = request.headers.get("Dudo-In-Doubt", "").split()[-MOST_IN_DOUBT:]
    found = {name: cache.get(_handled(player, name)) for name in names}
    if handled := {name: words for name, words in found.items() if words is not None}:
        trigger_client_event(response, "dudo:handled", {"forms": handled})
    return response


def _handled(player: Player, name: str) -> str:
    return f"handled:{player.pk}:{digest(name)}"
