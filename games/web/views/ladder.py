"""Choosing a bot to play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.http.sessions import current_player
from games.projections.ladder import ladder_of
from games.wording.coaching import bot_characters


@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    words = {level: (title, habit) for level, title, habit in bot_characters()}
    rungs = [(rung, *words[rung.level]) for rung in ladder_of(current_player(request))]
    has_played = any(rung.won or rung.lost for rung, *_words in rungs)
    return render(request, "pages/ladder.html", {"rungs": rungs, "has_played": has_played})
