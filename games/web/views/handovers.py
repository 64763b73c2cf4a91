"""Offering an empty chair, taking one, and answering claims and offers."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts.models import Player
from games.actions.people.handovers import answer
from games.actions.rooms import offers
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.http.sessions import current_player
from games.identifiers import digest, invite_in
from games.plumbing import links
from games.projections.game import view_game
from games.projections.handovers import handovers_of, view_offer
from games.values.refusals import Code, RefusedError
from games.web import live, visitors
from games.web.paging import whole_number
from games.web.presenters import previews
from games.web.views.commands import command


@command
def offer_seat(request: HttpRequest, game_id: str, host: Player) -> HttpResponse:
    offers.offer_seat(game_id=game_id, host=host, seat=whole_number(request.POST.get("seat", "")))
    return redirect("handovers")


def offer(request: HttpRequest, invite: str) -> HttpResponse:
    found, viewer = view_offer(invite), current_player(request)
    if viewer and found.taker == viewer.public_id:
        return redirect("handovers")
    form = forms.Form(posted(request))
    visitors.ask_name_if_new(request, form)
    if found.is_open and form.is_valid():
        with refusals_shown_on(form):
            name = form.cleaned_data.get("player_name")
            taker = visitors.player_or_new_guest(request, name, invite_in(invite))
            offers.accept_offer(invite=invite, taker=taker)
            return redirect("handovers")
    game = view_game(found.game, viewer, found.game_invite) if found.is_open else None
    preview = previews.of_table(request, game) if game else None
    return form_page(request, "handovers/offer.html", form, offer=found, game=game, preview=preview)


@login_required
def handovers(request: SignedInRequest) -> HttpResponse:
    asked = {name: request.POST.get(name, "") for name in ("handover_id", "reply", "code")}
    refusal = None
    if request.method == "POST":
        try:
            answer(player=request.user, **asked)
            return redirect("handovers")
        except RefusedError as error:
            # A wrong code is shown beside its box, with what was typed.
            if error.code not in (Code.INVALID, Code.RATE_LIMITED):
                raise
            refusal = error
    found = handovers_of(request.user)
    my_claims = [(each.id, each.confirmed, each.agreed, each.needs) for each in found if each.code]
    stamp = digest(repr(my_claims))[:16]
    if live.is_htmx(request):
        is_current = live.stamp_of(request) == stamp
        return live.unchanged() if is_current else live.reload(request, request.path)
    listed = [
        (each, each.invite and links.absolute(reverse("seat_offer", args=[each.invite]), request))
        for each in found
    ]
    following = {"stamp": stamp, "has_claimed": bool(my_claims)}
    context = {"handovers": listed, "asked": asked, "refusal": refusal, **following}
    return render(
        request, "handovers/page.html", context, status=refusal.status if refusal else 200
    )
