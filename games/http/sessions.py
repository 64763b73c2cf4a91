"""Signs a browser in and keeps its session alive."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.accounts.models import Player
from games.actions.people import browsers


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def sign_in(request: HttpRequest, player: Player) -> None:
    auth.login(request, player, backend=settings.AUTHENTICATION_BACKENDS[0])
    if request.session.session_key is None:
        request.session.save()


def renew_session(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Writes to a session once a day, because Django counts expiry from the last write."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        if response.status_code < 500 and session.accessed and auth.SESSION_KEY in session:
            today = timezone.now().date().isoformat()
            if session.get("renewed_on") != today:
                session["renewed_on"] = today
                if (player := current_player(request)) and session.session_key:
                    browsers.note_visit(request, player)
        return response

    return middleware
