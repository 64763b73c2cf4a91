from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from games.actions.clubs import membership, organising
from games.actions.people import protection
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.moderation.models import Report
from games.moderation.standing import is_blocked
from games.projections.clubs import view_club
from games.web.clubs import door
from games.web.clubs.forms import ClubForm
from games.web.views.people import ReasonForm, ReportForm


class MemberReportForm(ReportForm):
    about = forms.RegexField(r"^(name|player)$", label=gettext_lazy("What is wrong?"))


@require_safe
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    context = door.place(request, door.club_for(request, club_id))
    return render(request, "club/members.html", context)


@login_required
def member(request: SignedInRequest, club_id: str, player_id: str) -> HttpResponse:
    me, club = request.user, view_club(club_id, request.user)
    if "remove" in request.POST:
        organising.remove_member(club_id=club_id, organiser=me, player=player_id)
        return redirect("club_members", club_id)
    if (other := next((each for each in club.members if each.player == player_id), None)) is None:
        return redirect("club_members", club_id)
    if organises := request.POST.get("organiser"):
        is_one = organises == "yes"
        organising.appoint(club_id=club_id, organiser=me, player=player_id, organises=is_one)
        return redirect("club_members", club_id)
    form = MemberReportForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            protection.report_in_club(
                club_id=club_id, reporter=me, player=player_id, **form.cleaned_data
            )
            messages.success(request, _("Thank you. You will hear what the moderators decide."))
            return redirect("club_members", club_id)
    blocked = is_blocked(protection.player_by_id(player_id), by=[me])
    context = door.place(request, club) | {"member": other, "blocked": blocked}
    return form_page(request, "club/member.html", form, **context)


@login_required
def club_name(request: SignedInRequest, club_id: str) -> HttpResponse:
    me, form = request.user, ReasonForm(posted(request))
    club = view_club(club_id, me)
    if form.is_valid():
        with refusals_shown_on(form):
            protection.report_in_club(
                club_id=club_id, reporter=me, about=Report.About.CLUB_NAME, **form.cleaned_data
            )
            messages.success(request, _("Thank you. You will hear what the moderators decide."))
            return redirect("club", club_id)
    return form_page(request, "club/report_name.html", form, **door.place(request, club))


@login_required
def club_settings(request: SignedInRequest, club_id: str) -> HttpResponse:
    club = view_club(club_id, request.user)
    form = ClubForm(posted(request), initial={"name": club.name})
    if form.is_valid():
        with refusals_shown_on(form, "name"):
            organising.rename(club_id=club_id, organiser=request.user, **form.cleaned_data)
            messages.success(request, _("Saved"))
            return redirect("club", club_id)
    return form_page(request, "club/settings.html", form, **door.place(request, club))


@door.button
def sit_out(request: SignedInRequest, club_id: str) -> HttpResponse:
    membership.sit_out(club_id=club_id, player=request.user, sitting_out="out" in request.POST)
    return redirect("club", club_id)


@door.button
def leave(request: SignedInRequest, club_id: str) -> HttpResponse:
    membership.leave(club_id=club_id, player=request.user)
    messages.success(request, _("You have left the club."))
    return redirect("home")


@door.button
def replace_invite(request: SignedInRequest, club_id: str) -> HttpResponse:
    organising.replace_invite(club_id=club_id, organiser=request.user)
    messages.success(request, _("The old link no longer works."))
    return redirect("club_settings", club_id)
