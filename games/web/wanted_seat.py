"""Remembers a seat at a rated table while its player verifies an email address."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from games.accounts.models import Player
from games.actions.rooms import lifecycle
from games.values.refusals import RefusedError

KEY = "wanted_seat"
AFTERWARDS = "after_an_address"


def of(request: HttpRequest) -> list[str] | None:
    """A game's id and its invite."""
    seat: list[str] | None = request.session.get(KEY)
    return seat


def remember(request: HttpRequest, seat: list[str] | None) -> None:
    if seat:
        request.session[KEY] = seat


def take(request: HttpRequest, player: Player) -> str:
    """Joins the remembered table, if any, and returns the address to go to next."""
    if (seat := request.session.pop(KEY, None)) is None:
        return str(request.session.pop(AFTERWARDS, reverse("account")))
    game_id, invite = seat
    try:
        lifecycle.join(game_id=game_id, player=player, invite=invite)
    except RefusedError as refusal:
        messages.warning(request, refusal.detail)
        return reverse("home")
    return reverse("table", args=[game_id])
