"""Which club a visitor may see, and what a template needs to link to its pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.http.requests import SignedInRequest
from games.http.sessions import current_player
from games.plumbing import links
from games.projections.clubs import ClubView, view_club
from games.web.visitors import invite_of


def club_for(request: HttpRequest, club_id: str) -> ClubView:
    return view_club(club_id, current_player(request), invite_of(request))


def place(request: HttpRequest, club: ClubView) -> dict[str, Any]:
    if not club.invite:
        return {"club": club, "query": f"?invite={club.watch_key}"}
    link = reverse("club_invite", args=[club.invite])
    return {
        "club": club,
        "club_link": links.absolute(link, request),
        "club_page": reverse("club", args=[club.id]) if club.you else link,
        "query": "" if club.you else f"?invite={club.invite}",
    }


def button(act: Callable[[SignedInRequest, str], HttpResponse]) -> Callable[..., HttpResponse]:
    """Wraps a POST-only view. A GET, as can follow signing in, redirects to the club."""

    @login_required
    @wraps(act)
    def view(request: SignedInRequest, club_id: str) -> HttpResponse:
        return act(request, club_id) if request.method == "POST" else redirect("club", club_id)

    return view
