"""Identifies the visitor, and which table they may see."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from games.accounts.addresses import address_of
from games.accounts.codes import has_a_way_back
from games.accounts.models import Player
from games.actions.people import players, preferences
from games.http import sessions
from games.http.forms import player_name_field
from games.identifiers import invite_in
from games.moderation.standing import why_silenced
from games.notifications.models import Channel
from games.plumbing import limits
from games.projections.access import no_such_table
from games.projections.clubs import key_to_pass_on, my_club
from games.projections.game import GameView, view_game
from games.web import lost_answers


def ask_name_if_new(request: HttpRequest, form: forms.Form) -> None:
    player = sessions.current_player(request)
    if player is None or not (player.name_is_chosen or why_silenced(player)):
        form.fields["player_name"] = player_name_field()


def player_or_new_guest(request: HttpRequest, name: str | None, invite: str = "") -> Player:
    if player := sessions.current_player(request):
        if name:
            preferences.change(player, name=name)
        return player
    secret = lost_answers.browsers_key(request)
    guest = players.create_guest(
        name=name or "", address=limits.ip_of(request), key=secret, invite=invite
    )
    sessions.sign_in(request, guest)
    request.session[lost_answers.NEWCOMER] = True
    if secret:
        # Keep the CSRF secret that signing in rotates, or a double tap would fail.
        request.META["CSRF_COOKIE"] = secret
    return guest


def signed_in_player(request: HttpRequest) -> Player:
    """Returns the player, or raises the not-found error whose page offers to sign in."""
    if player := sessions.current_player(request):
        return player
    raise no_such_table()


def tips(player: Player) -> dict[str, Any]:
    """What a template needs to say what this player has yet to set up."""
    return {
        "safe": has_a_way_back(player),
        "reachable": address_of(player) is not None
        or player.destinations.exclude(channel=Channel.EMAIL).exists(),
        "holiday_until": player.holiday_end(timezone.now()),
    }


def invite_of(request: HttpRequest) -> str:
    return invite_in(request.GET.get("invite", ""))


def game_for(request: HttpRequest, game_id: str) -> GameView:
    return view_game(game_id, sessions.current_player(request), invite_of(request))


def place(request: HttpRequest, game: GameView) -> dict[str, Any]:
    """What a template needs to link to the pages of this game."""
    viewer, shown = sessions.current_player(request), invite_of(request)
    club = my_club(game.club, viewer)
    invite = game.invite or (game.club and key_to_pass_on(game.club, viewer, shown)) or shown
    return {
        "game": game,
        "here": table_address(request, game),
        "query": _query(request, game),
        "my_club": club,
        # For links that must work for someone with no seat.
        "pass_on": f"?invite={invite}" if invite else "",
    }


def table_address(request: HttpRequest, game: GameView) -> str:
    return reverse("table", args=[game.id]) + _query(request, game)


def _query(request: HttpRequest, game: GameView) -> str:
    """Somebody watching a private game has to keep showing its invite."""
    invite = invite_of(request)
    return f"?invite={invite}" if invite and not game.you else ""
