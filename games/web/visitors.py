"""Who is at the door."""

from django import forms
from django.http import HttpRequest

from games import limits
from games.accounts import players, sessions
from games.accounts.forms import player_name_field
from games.accounts.models import Player
from games.identifiers import digest
from games.projections.access import no_such_table


def ask_name_if_new(request: HttpRequest, form: forms.Form) -> None:
    if sessions.current_player(request) is None:
        form.fields["player_name"] = player_name_field()


def player_or_new_guest(request: HttpRequest, name: str | None) -> Player:
    if player := sessions.current_player(request):
        return player
    # The CSRF cookie ties the key to this browser, so nobody else can repeat it.
    key = f"{request.META.get('CSRF_COOKIE')}:{form_key(request)}" if form_key(request) else ""
    guest = players.create_guest(name=name or "", address=limits.address_of(request), key=key)
    sessions.sign_in(request, guest)
    return guest


def seated_player(request: HttpRequest) -> Player:
    """For forms at a table. A browser that has lost its session is shown the way back in."""
    if player := sessions.current_player(request):
        return player
    raise no_such_table()


def form_key(request: HttpRequest) -> str:
    """The same for a form that is sent twice, and different once anything in it changes."""
    return digest(request.POST.urlencode()) if request.POST.get("nonce") else ""
