from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.accounts.addresses import address_of
from games.actions.rooms import lifecycle
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.sessions import current_player
from games.identifiers import invite_in
from games.projections.access import game_id_for_invite, onward_invite
from games.projections.game import view_game
from games.values.tables import Status
from games.web import visitors, wanted_seat
from games.web.presenters import previews


def by_invite(request: HttpRequest, invite: str) -> HttpResponse:
    if (latest := onward_invite(invite)) != invite_in(invite):
        return redirect("invite", latest)
    return join(request, game_id_for_invite(invite), latest)


def join(request: HttpRequest, game_id: str, invite: str = "") -> HttpResponse:
    viewer, invite = current_player(request), invite or visitors.invite_of(request)
    game = view_game(game_id, viewer, invite)
    if game.you:
        return redirect("table", game_id)
    form = forms.Form(posted(request))
    visitors.ask_name_if_new(request, form)
    has_room = game.status == Status.WAITING and game.free_seats > 0
    if has_room and form.is_valid():
        with refusals_shown_on(form):
            player = visitors.player_or_new_guest(
                request, form.cleaned_data.get("player_name"), invite
            )
            if game.rated and address_of(player) is None:
                wanted_seat.remember(request, [game_id, invite])
                return redirect("account_email")
            lifecycle.join(game_id=game_id, player=player, invite=invite)
            return redirect("table", game_id)
    context = {
        "game": game,
        "host": None if game.host is None else game.seats[game.host],
        "has_room": has_room,
        "invite": invite,
        "preview": previews.of_table(request, game),
        "needs_address": game.rated and not (viewer and address_of(viewer)),
    }
    return form_page(request, "pages/join.html", form, **context)
