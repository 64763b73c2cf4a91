"""A new phone, or an empty chair."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts.models import Player
from games.actions.clubs import claims
from games.actions.people.handovers import answer
from games.actions.people.protection import player_by_id
from games.actions.rooms import offers
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.http.sessions import current_player
from games.identifiers import invite_in
from games.plumbing import links
from games.projections.game import view_game
from games.projections.handovers import handovers_of, view_offer
from games.values.refusals import Code, RefusedError
from games.web import lost_answers, visitors
from games.web.clubs import door
from games.web.clubs.forms import ClaimForm
from games.web.paging import whole_number
from games.web.presenters import previews
from games.web.views.commands import command


def claim(request: HttpRequest, club_id: str) -> HttpResponse:
    named = request.POST.get("member", "")
    if again := lost_answers.earlier_answer(request, choice=named):
        return again
    club = door.club_for(request, club_id)
    form = ClaimForm(posted(request), club_id=club_id)
    if form.is_valid():
        with refusals_shown_on(form):
            member = form.cleaned_data["member"]
            taker = current_player(request) or visitors.player_or_new_guest(
                request, player_by_id(member).name, club.invite
            )
            claims.claim(club_id=club_id, taker=taker, invite=club.invite, player=member)
            return lost_answers.lead_to(request, reverse("handovers"), choice=named)
    return form_page(request, "club/claim.html", form, **door.place(request, club))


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
    return form_page(request, "club/offer.html", form, offer=found, game=game, preview=preview)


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
    listed = [
        (each, each.invite and links.absolute(reverse("seat_offer", args=[each.invite]), request))
        for each in handovers_of(request.user)
    ]
    context = {"handovers": listed, "asked": asked, "refusal": refusal}
    return render(
        request, "club/handovers.html", context, status=refusal.status if refusal else 200
    )
