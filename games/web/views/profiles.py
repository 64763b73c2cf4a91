from math import sqrt

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine.moves import FACES
from games.http.sessions import current_player
from games.projections import profiles
from games.values.ratings import Skill
from games.web.presenters.charts import line


@require_safe
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    if why := profiles.why_gone(player_id):
        return render(request, "pages/no_profile.html", {"why": why})
    found = profiles.profile(player_id, current_player(request))
    history = [Skill().rating, *(point.rating for point in found.ratings)]
    rolled = sum(found.rolls)
    expected, spread = rolled / 6, 2 * sqrt(rolled * 5 / 36)
    context = {
        "profile": found,
        "lowest": min(history),
        "highest": max(history),
        "history": line(history, low=min(history), high=max(history)),
        "rolls": list(zip(FACES, found.rolls, strict=True)),
        "rolled": rolled,
        "most": max(found.rolls),
        "expected": expected,
        "usual": (max(0, round(expected - spread)), round(expected + spread)),
    }
    return render(request, "pages/profile.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    programs = request.GET.get("of") == "programs"
    context = {"leaders": profiles.leaders(programs=programs), "programs": programs}
    return render(request, "pages/leaderboard.html", context)
