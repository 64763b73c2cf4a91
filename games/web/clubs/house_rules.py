from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.actions.clubs import organising
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.projections.clubs import view_club
from games.web.clubs import door
from games.web.clubs.rules_form import HouseRulesForm
from games.wording.rules import describe_play


@login_required
def house_rules(request: SignedInRequest, club_id: str) -> HttpResponse:
    club = view_club(club_id, request.user)
    form = HouseRulesForm(posted(request), club=club)
    if form.is_valid():
        with refusals_shown_on(form):
            organising.change(
                club_id=club_id,
                organiser=request.user,
                house_rules=form.rules_chosen,
                time_zone=form.cleaned_data["time_zone"],
            )
            messages.success(request, _("Saved"))
            return redirect("house_rules", club_id)
    lines = describe_play(club.house_rules.in_full)
    return form_page(request, "club/rules.html", form, lines=lines, **door.place(request, club))
