"""The final steps shared by every way of signing in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode

from games.accounts.models import Player
from games.accounts.voices import voice_of
from games.actions.people import merging
from games.http import sessions
from games.web import lost_answers, wanted_seat
from games.wording import voice

GUEST_BEFORE = "guest_before"
"""The session's key for the guest who had this browser, so that signing in does not lose them."""


def sign_in_again(request: HttpRequest, player: Player) -> None:
    before = getattr(request, "player_before", None) or sessions.current_player(request)
    seat = wanted_seat.of(request)
    if before and before != player:
        lost_answers.replace_session(request)
    sessions.sign_in(request, player)
    voice.adopt(voice_of(player))
    wanted_seat.remember(request, seat)
    remember_the_guest(request, before)


def remember_the_guest(request: HttpRequest, before: Player | None) -> None:
    if (
        before
        and before != request.user
        and merging.can_be_merged(before, sessions.current_player(request))
        and merging.has_something_to_bring(before)
    ):
        request.session[GUEST_BEFORE] = before.pk
        vars(request)["offers_a_merge"] = True


def guest_before(request: HttpRequest) -> Player | None:
    """Returns the guest who used this browser before sign-in, if they can still be merged."""
    guest = Player.objects.filter(pk=request.session.get(GUEST_BEFORE, 0), is_active=True).first()
    return (
        guest if guest and merging.can_be_merged(guest, sessions.current_player(request)) else None
    )


def by_way_of_the_question(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Redirects a sign-in through the page that offers to merge the previous guest."""
    if response.status_code == 302 and getattr(request, "offers_a_merge", False):
        onward = urlencode({"next": response["Location"]})
        response["Location"] = f"{reverse('account_merge')}?{onward}"
    return response


def signs_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return by_way_of_the_question(request, view(request, *args, **kwargs))

    return wrapper
