"""My games, or for a stranger the front page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.accounts.models import Player
from games.actions.people.players import may_sign_up
from games.http.sessions import current_player
from games.identifiers import digest
from games.projections.clubs import clubs_of
from games.projections.handovers import announced_to, seats_on_their_way
from games.projections.lists import my_games
from games.projections.notices import unread_count
from games.projections.puzzles import record_of
from games.projections.summaries import GameSummary
from games.values.tables import Origin, Status
from games.web import live, visitors
from games.web.paging import number_in_query
from games.web.views.pairing import seek_form
from games.wording.puzzles import days_in_a_row

PER_PAGE = 50
GROUPS = (
    "away",
    "my_turn",
    "paused_on_me",
    "to_plan",
    "just_ended",
    "waiting",
    "their_turn",
    "paused",
    "out",
    "over",
)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        if live.is_htmx(request):
            return live.go_to(request, reverse("home"))
        return render(
            request, "pages/front.html", {"is_open": may_sign_up(), "seek": seek_form(request)}
        )
    offset = number_in_query(request, "offset")
    found = my_games(player, offset=offset, limit=PER_PAGE + 1)
    games = found[:PER_PAGE]
    stamp = digest(repr((games, unread_count(player))))[:16]
    if live.is_htmx(request) and live.stamp_of(request) == stamp:
        return live.unchanged()
    context = {
        "stamp": stamp,
        "games": games,
        **{group: [game for game in games if _group_of(game) == group] for group in GROUPS},
        "next_offset": offset + PER_PAGE if len(found) > PER_PAGE else None,
    }
    if live.is_htmx(request):
        return live.update(request, "partials/my_games.html", context)
    clubs = {"clubs": clubs_of(player), "handovers": announced_to(player)}
    clubs["seats_on_their_way"] = seats_on_their_way(player)
    tips = visitors.tips(player) | _todays_puzzle(player) | {"seek": seek_form(request)}
    return render(request, "pages/home.html", context | clubs | tips)


def _todays_puzzle(player: Player) -> dict[str, Any]:
    record = record_of(player)
    return {
        "puzzle_is_answered": record.has_answered_today,
        "puzzle_streak": days_in_a_row(record.streak) if record.streak else "",
    }


def _group_of(game: GameSummary) -> str:
    if game.status == Status.WAITING:
        return (
            "my_turn" if game.awaits_your_answer and game.origin == Origin.CHALLENGE else "waiting"
        )
    if not game.is_in_play:
        return "just_ended" if game.unseen_reveal else "over"
    if game.you_are_out:
        return "out"
    if game.stand_in_has_your_seat:
        return "away"
    if game.your_turn:
        return "my_turn"
    if game.paused:
        return "paused_on_me" if game.is_your_move else "paused"
    return "to_plan" if game.needs_plan else "their_turn"
