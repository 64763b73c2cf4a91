from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.actions.clubs import seasons
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.lanes import Lane, in_lane
from games.http.requests import SignedInRequest
from games.http.sessions import current_player
from games.projections.clubs import view_club, watch_club
from games.projections.seasons import view_season
from games.values.clubs import SeasonStatus
from games.web.clubs import door
from games.web.clubs.forms import SeasonForm
from games.web.paging import number_in_query
from games.web.presenters import previews
from games.web.visitors import invite_of


@in_lane(Lane.HEAVY)
@login_required
def new_season(request: SignedInRequest, club_id: str) -> HttpResponse:
    """Starts a season, or estimates how long one would take."""
    club = view_club(club_id, request.user)
    is_on = club.season and view_season(club_id, club.season).status == SeasonStatus.PLAYING
    may_start = request.method == "POST" or (club.you and club.you.organiser)
    if is_on or not may_start:
        return redirect("club", club_id)
    form = SeasonForm(posted(request) or request.GET or None, club=club)
    if request.method == "POST" and "estimate" not in request.POST and form.is_valid():
        with refusals_shown_on(form):
            own = ("legs", "table_size", "renews", "weekday", "hour")
            chosen = {name: form.cleaned_data[name] for name in own}
            seasons.start_season(
                club_id=club_id, organiser=request.user, terms=form.terms, **chosen
            )
            return redirect("club", club_id)
    return form_page(request, "club/new_season.html", form, **door.place(request, club))


def season(request: HttpRequest, club_id: str, number: int) -> HttpResponse:
    player = current_player(request)
    club = watch_club(club_id, player, invite_of(request))
    if request.method == "POST" and player:
        if "cancel" in request.POST:
            seasons.cancel_season(club_id=club_id, organiser=player, number=number)
        else:
            renews = request.POST.get("renews") == "yes"
            seasons.set_renewal(club_id=club_id, organiser=player, number=number, renews=renews)
        return redirect("season", club_id, number)
    found = view_season(club_id, number)
    # One leg at a time, since a large club has hundreds of tables in a season.
    leg = min(number_in_query(request, "leg") or found.leg, found.leg)
    context = {
        "season": found,
        "leg": leg,
        "legs": range(1, found.leg + 1),
        "tables": [table for table in found.tables if table.leg == leg],
        "preview": previews.of_season(request, club, number),
    }
    return render(request, "club/season.html", door.place(request, club) | context)
