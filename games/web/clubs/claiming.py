"""Lets a visitor claim an existing member's place in a club."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.actions.clubs import claims
from games.actions.people.protection import player_by_id
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.sessions import current_player
from games.web import lost_answers, visitors
from games.web.clubs import door
from games.web.clubs.forms import ClaimForm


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
