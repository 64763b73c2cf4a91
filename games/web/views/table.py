"""One address for a game's whole life: the waiting room, then the table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from games import links
from games.accounts.codes import has_a_way_back
from games.accounts.sessions import current_player
from games.choices import Status, TableEvent
from games.identifiers import as_issued
from games.notifications import outbox
from games.projections.events import events_after, events_since_round
from games.projections.game import GameView, last_seq_of, view_game
from games.web import live
from games.web.paging import whole_number
from games.web.presenters.story import story
from games.web.presenters.table import table_context
from games.web.views.join import join

ROOM, TABLE = "room", "table"


@require_safe
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer, invite = current_player(request), _invite(request)
    whole_picker = "more" in request.GET
    if live.is_htmx(request):
        if not whole_picker and _shown(request)[1] == last_seq_of(game_id, viewer, invite):
            return live.unchanged()
        return update(request, view_game(game_id, viewer, invite), whole_picker=whole_picker)
    game = view_game(game_id, viewer, invite)
    if game.position is None and game.you is None:
        return join(request, game_id, invite)
    if game.position is None:
        return render(request, "room/page.html", _room(request, game))
    return render(request, "table/page.html", _table(request, game, whole_picker=whole_picker))


def update(request: HttpRequest, game: GameView, *, whole_picker: bool = False) -> HttpResponse:
    page, seq = _shown(request)
    if page == ROOM and game.position is None and game.you:
        return live.update(request, "room/update.html", _room(request, game))
    if page == TABLE and game.position:
        context = _table(request, game, after=seq, whole_picker=whole_picker)
        return live.update(request, "table/update.html", context)
    return live.go_to(request, _address(request, game))


@require_safe
def about(request: HttpRequest, game_id: str) -> HttpResponse:
    game = view_game(game_id, current_player(request), _invite(request))
    return render(request, "table/about.html", {"game": game, "here": _address(request, game)})


def _room(request: HttpRequest, game: GameView) -> dict[str, Any]:
    player = current_player(request)
    numbers = "".join(str(seat.seat) for seat in game.seats)
    return _common(request, game, ROOM) | {
        "invite_link": links.absolute(reverse("invite", args=[game.invite]), request),
        "seats": [(seat, _moved_up(numbers, seat.seat)) for seat in game.seats],
        "host": None if game.host is None else game.seats[game.host],
        "is_open": game.status == Status.WAITING,
        "rules_changed": _rules_changed_since_joining(game),
        "safe": player is not None and has_a_way_back(player),
    }


def _table(
    request: HttpRequest, game: GameView, *, after: int = 0, whole_picker: bool
) -> dict[str, Any]:
    latest_round = game.position.round if game.position else 1
    events = events_since_round(game.id, latest_round - 1, through_seq=game.last_seq)
    if events and after and after < events[0].seq - 1:
        missed = events_after(game.id, after, limit=game.last_seq - after)
    else:
        missed = [event for event in events if event.seq > after]
    context = _common(request, game, TABLE) | table_context(game, events, whole_picker=whole_picker)
    return context | {"story": story(game, missed)}


def _common(request: HttpRequest, game: GameView, page: str) -> dict[str, Any]:
    if player := current_player(request):
        outbox.mark_read(player, game_id=game.id)
    return {
        "game": game,
        "stamp": f"{page}-{game.last_seq}",
        "here": _address(request, game),
        "query": _query(request, game),
    }


def _rules_changed_since_joining(game: GameView) -> bool:
    if game.you is None or game.is_mine_to_host:
        return False
    me = game.seats[game.you.seat].player
    for event in reversed(events_after(game.id)):
        if event.type == TableEvent.JOINED and event.details["player"] == me:
            break
        if {"rules", "clock"}.intersection(event.details.get("changed", ())):
            return True
    return False


def _moved_up(order: str, seat: int) -> str | None:
    return order[: seat - 1] + order[seat] + order[seat - 1] + order[seat + 1 :] if seat else None


def _shown(request: HttpRequest) -> tuple[str, int]:
    """Which page the browser has open, and the last event on it."""
    page, _, seq = live.stamp_of(request).partition("-")
    return page, whole_number(seq)


def _invite(request: HttpRequest) -> str:
    return as_issued(request.GET.get("invite", ""))


def _query(request: HttpRequest, game: GameView) -> str:
    """Somebody watching a private game has to keep showing its invite."""
    invite = _invite(request)
    return f"?{urlencode({'invite': invite})}" if invite and not game.you else ""


def _address(request: HttpRequest, game: GameView) -> str:
    return reverse("table", args=[game.id]) + _query(request, game)
