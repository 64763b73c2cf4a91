"""Founding a club, its link, and the page that its members come back to."""

from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.actions.clubs import membership
from games.http.forms import form_key, form_page, posted, refusals_shown_on
from games.http.sessions import current_player
from games.identifiers import invite_in
from games.projections import daily
from games.projections.clubs import (
    ClubView,
    club_id_for_invite,
    no_such_club,
    view_club,
    watch_club,
)
from games.projections.handovers import announced_to, seats_on_their_way
from games.projections.lists import club_tables
from games.projections.seasons import view_season
from games.values.tables import Status
from games.web import lost_answers, visitors
from games.web.clubs import door
from games.web.clubs.forms import ClubForm
from games.web.paging import number_in_query
from games.web.presenters import previews

TABLES_ON_THE_FRONT, TABLES_ON_A_PAGE = 8, 50


def new_club(request: HttpRequest) -> HttpResponse:
    if again := lost_answers.earlier_answer(request):
        return again
    form = ClubForm(posted(request))
    visitors.ask_name_if_new(request, form)
    if form.is_valid():
        with refusals_shown_on(form):
            founder = visitors.player_or_new_guest(request, form.cleaned_data.get("player_name"))
            name, key = form.cleaned_data["name"], form_key(request)
            club_id = membership.found_club(founder=founder, name=name, key=key)
            return lost_answers.lead_to(request, reverse("club", args=[club_id]))
    return form_page(request, "club/new.html", form)


def by_invite(request: HttpRequest, invite: str) -> HttpResponse:
    found = view_club(club_id_for_invite(invite), current_player(request), invite)
    if found.you and request.method != "POST":
        return redirect("club", found.id)
    form = forms.Form(posted(request))
    visitors.ask_name_if_new(request, form)
    if form.is_valid():
        with refusals_shown_on(form):
            name = form.cleaned_data.get("player_name")
            player = visitors.player_or_new_guest(request, name, invite_in(invite))
            membership.join(club_id=found.id, player=player, invite=invite)
            home = reverse("club", args=[found.id])
            is_reachable = visitors.tips(player)["reachable"]
            step = f"{reverse('first_notices')}?{urlencode({'next': home})}"
            return redirect(home if is_reachable else step)
    return _page(request, found, form)


@require_safe
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    """With the watch key, as in a summary's link, an outsider is led to the standings."""
    found = watch_club(club_id, current_player(request), visitors.invite_of(request))
    if found.you:
        return _page(request, found, forms.Form())
    if found.invite:
        return redirect("club_invite", found.invite)
    if not found.season:
        raise no_such_club()
    standings = reverse("season", args=[club_id, found.season])
    return redirect(f"{standings}?invite={found.watch_key}")


@require_safe
def tables(request: HttpRequest, club_id: str) -> HttpResponse:
    found, offset = door.club_for(request, club_id), number_in_query(request, "offset")
    games = club_tables(club_id, current_player(request), offset=offset, limit=TABLES_ON_A_PAGE + 1)
    context = door.place(request, found) | {
        "games": games[:TABLES_ON_A_PAGE],
        "next_offset": offset + TABLES_ON_A_PAGE if len(games) > TABLES_ON_A_PAGE else None,
    }
    return render(request, "club/tables.html", context)


def _page(request: HttpRequest, club: ClubView, form: forms.Form) -> HttpResponse:
    viewer = current_player(request)
    games = club_tables(club.id, viewer, limit=TABLES_ON_THE_FRONT + 1)
    shown, season = games[:TABLES_ON_THE_FRONT], None
    others = [game for game in shown if game.your_seat is None]
    handovers = announced_to(viewer, club_id=club.id) if viewer else []
    if club.season:
        season = view_season(club.id, club.season)
    context = door.place(request, club) | {
        "season": season,
        "summary": daily.of_club(club.id) if club.you and (games or season) else None,
        "mine": [game for game in shown if game.your_seat is not None],
        "to_join": [game for game in others if game.status == Status.WAITING],
        "to_watch": [game for game in others if game.status == Status.PLAYING],
        "has_more_tables": games != shown,
        "unreachable": sum(member.reachable is False for member in club.members),
        "handovers": handovers,
        "has_claimed": any(each.is_to_you for each in handovers),
        "seats_on_their_way": seats_on_their_way(viewer) if viewer else [],
        "preview": previews.of_club(request, club),
        **(visitors.tips(viewer) if viewer else {}),
    }
    return form_page(request, "club/page.html", form, **context)
