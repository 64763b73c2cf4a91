"""My games, or for a stranger the front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.actions.people.players import may_sign_up
from games.http.sessions import current_player
from games.identifiers import digest
from games.projections.lists import my_games
from games.projections.notices import unread_count
from games.values.tables import Status
from games.web import live, visitors
from games.web.paging import number_in_query

PER_PAGE = 50


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        if live.is_htmx(request):
            return live.go_to(request, reverse("home"))
        return render(request, "pages/front.html", {"is_open": may_sign_up()})
    offset = number_in_query(request, "offset")
    found = my_games(player, offset=offset, limit=PER_PAGE + 1)
    games = found[:PER_PAGE]
    stamp = digest(repr((games, unread_count(player))))[:16]
    if live.is_htmx(request) and live.stamp_of(request) == stamp:
        return live.unchanged()
    over = [game for game in games if game.status in (Status.FINISHED, Status.CANCELLED)]
    context = {
        "stamp": stamp,
        "games": games,
        "my_turn": [game for game in games if game.your_turn],
        "to_plan": [game for game in games if game.needs_plan],
        "waiting": [game for game in games if game.status == Status.WAITING],
        "just_ended": [game for game in over if game.unseen_reveal],
        "their_turn": [
            game for game in games if game.is_in_play and not (game.your_turn or game.needs_plan)
        ],
        "over": [game for game in over if not game.unseen_reveal],
        "next_offset": offset + PER_PAGE if len(found) > PER_PAGE else None,
    }
    if live.is_htmx(request):
        return live.update(request, "partials/my_games.html", context)
    return render(request, "pages/home.html", context | visitors.tips(player))
