"""One address for a game's whole life: the waiting room, then the table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.actions.play.seen import mark_looking, mark_seen
from games.actions.rooms.codes import keep_code
from games.http.lanes import Lane, in_lane
from games.http.sessions import current_player
from games.moderation.standing import why_barred, why_silenced
from games.plumbing import links
from games.projections.access import check_visible
from games.projections.codes import code_of
from games.projections.game import GameView
from games.projections.in_my_name import describe_deed, done_in_my_name
from games.projections.lists import tables_waiting
from games.projections.pairing import Around, rivals_to_challenge, who_is_around
from games.projections.talk import notes_of
from games.values.shown import Shown
from games.values.tables import Origin, Status
from games.web import live, lost_answers, visitors
from games.web.paging import number_in_query
from games.web.presenters import previews
from games.web.presenters.bar import bar
from games.web.presenters.catching_up import opening, rounds_on_request
from games.web.presenters.room import room_context
from games.web.presenters.stamps import Screen, Stamp
from games.web.presenters.story import Line, recent_events, story_since
from games.web.presenters.table import overview_context, table_context
from games.web.presenters.visit import Visit, screen_for
from games.web.views.join import join
from games.wording.story import Narrator

COVER_COOKIE = "dudo_cover"
"""Set by table.js, so that covered dice are never drawn, even for a moment."""
SHOWN_COOKIE = "dudo_shown"
"""Holds a report that seen.js has not delivered yet, so that the next page counts it."""


@in_lane(Lane.TABLES)
@require_safe
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    if live.is_htmx(request):
        return update(request, visitors.game_for(request, game_id))
    # Without JavaScript, the link that dismisses a reveal carries the report.
    _acknowledge(
        request, game_id, request.GET.get("shown") or request.COOKIES.get(SHOWN_COOKIE, "")
    )
    game, player = visitors.game_for(request, game_id), current_player(request)
    _looking(request, game)
    if not game.has_started and game.you is None:
        return join(request, game_id, visitors.invite_of(request))
    asked = Screen(number_in_query(request, "round"), is_chosen="round" in request.GET)
    game, stamp = _on_screen(request, game, asked)
    if game.has_started and game.rules.at_once:
        visit = Visit.of(game, stamp.screen)
        context = _context(request, game, stamp, visit.whole_story(), visit)
        context["missed"] = visit.missed
    else:
        shown = opening(game, recent_events(game))
        context = _context(request, game, stamp, shown.story, None)
        context |= {"last_round": shown.last_round, "missed": shown.missed}
    context |= {
        # A cup holds the reveals back, and so this too.
        "in_my_name": [] if stamp.cup else _in_my_name(game),
        "is_lifting": any(line.reveal and line.unseen for line in context["story"]),
        "preview": previews.of_table(request, game),
        "notes": notes_of(game, player) if player and game.you else "",
    }
    return render(request, f"{stamp.folder}/page.html", context)


def update(request: HttpRequest, game: GameView) -> HttpResponse:
    """The parts of the open page that are out of date."""
    _looking(request, game)
    answer, player = _changes(request, game), current_player(request)
    return lost_answers.settle_doubts(request, player, answer) if player else answer


def _changes(request: HttpRequest, game: GameView) -> HttpResponse:
    shown, wants_more = Stamp.parse(live.stamp_of(request)), "more" in request.GET
    game, stamp = _on_screen(request, game, shown.screen)
    if shown == stamp and not wants_more:
        return live.unchanged()
    visit = Visit.of(game, stamp.screen) if game.has_started and game.rules.at_once else None
    is_another_cup = shown.cup != stamp.cup
    if visit is None:
        lines = story_since(game, shown)
    elif is_another_cup:
        # The reveals that the cups held back are shown by a fresh page.
        lines = None if not visit.cup and visit.has_news else visit.whole_story()
    else:
        lines = visit.story_since(shown)
    if (
        lines is None
        or not shown.needs_the_same_page_as(stamp)
        or not (game.you or game.has_started)
    ):
        return live.reload(request, visitors.table_address(request, game))
    context = _context(request, game, stamp, lines, visit) | {
        "moved": (shown.seq, shown.table) != (stamp.seq, stamp.table),
        "new_hand": shown.hand != stamp.hand or wants_more,
        "is_another_cup": is_another_cup,
    }
    return live.update(request, f"{stamp.folder}/update.html", context)


@in_lane(Lane.TABLES)
@require_safe
def seen(request: HttpRequest, game_id: str) -> HttpResponse:
    """Records what a page has shown. It is a GET so that an image can do so without JavaScript."""
    check_visible(game_id, current_player(request), visitors.invite_of(request))
    _acknowledge(request, game_id, request.GET.get("shown", ""))
    return live.unchanged()


@require_safe
def past_rounds(request: HttpRequest, game_id: str, first: int, last: int) -> HttpResponse:
    """Loads rounds left out of the missed-rounds card. Without htmx, redirects to the replay."""
    game = visitors.game_for(request, game_id)
    place = visitors.place(request, game)
    if not live.is_htmx(request):
        return redirect(reverse("replay_round", args=[game.id, first]) + place["query"])
    rounds = rounds_on_request(game, first, last)
    return render(request, "table/past_rounds.html", place | {"rounds": rounds})


@require_safe
def about(request: HttpRequest, game_id: str) -> HttpResponse:
    game = visitors.game_for(request, game_id)
    context = visitors.place(request, game) | {
        "may_offer": game.round and not (game.rated or game.rules.at_once)
    }
    if game.invite:
        context["invite_link"] = _invite_link(request, game)
    return render(request, "table/about.html", context)


@require_safe
def next_table(request: HttpRequest) -> HttpResponse:
    """Redirects to the next game that waits for the player, cycling through them all."""
    player, leaving = current_player(request), request.GET.get("from", "")
    waiting = list(tables_waiting(player)) if player else []
    if leaving in waiting:
        place = waiting.index(leaving)
        waiting = waiting[place + 1 :] + waiting[:place]
    return redirect("table", waiting[0]) if waiting else redirect("home")


def _context(
    request: HttpRequest, game: GameView, stamp: Stamp, lines: list[Line], visit: Visit | None
) -> dict[str, Any]:
    player = current_player(request)
    seq = visit.shows_through if visit else stamp.seq
    context: dict[str, Any] = visitors.place(request, game)
    context |= {
        "stamp": stamp,
        "story": lines,
        "strip": visit.strip if visit and game.round else [],
        "shows": player and Shown(player.public_id, game.edition, stamp.said, seq),
        "gag": why_silenced(player) if player else "",
        "barred": why_barred(player) if player else "",
        "covered": COVER_COOKIE in request.COOKIES,
    }
    if game.has_started:
        club = context["my_club"].id if context["my_club"] else None
        context["bar"] = bar(game, stamp, club=club, query=context["query"])
        wants_odds = player is not None and player.odds_hint
        whole = "more" in request.GET
        if visit and game.round and not visit.cup:
            return context | overview_context(game)
        return context | table_context(game, wants_odds=wants_odds, whole_picker=whole)
    tips = visitors.tips(player) if player else {}
    ways_in = {"invite_link": _invite_link(request, game), "code": _code(request, game)}
    context |= {"around": _around(request, game), "rivals": rivals_to_challenge(game)}
    return context | room_context(game) | tips | ways_in | {"site": links.spoken(request)}


def _in_my_name(game: GameView) -> list[str]:
    narrator = Narrator([seat.name for seat in game.seats], game.rules.wilds)
    deeds = done_in_my_name(game, after=game.you.seen_seq) if game.you and game.has_started else []
    return [describe_deed(each, narrator) for each in deeds]


def _invite_link(request: HttpRequest, game: GameView) -> str:
    return links.absolute(reverse("invite", args=[game.invite]), request)


def _on_screen(request: HttpRequest, game: GameView, wanted: Screen) -> tuple[GameView, Stamp]:
    """The game, turned to the round that the page is to show, and that page's stamp."""
    player, screen = current_player(request), screen_for(game, wanted)
    game = game.showing(screen.cup)
    silenced = bool(player and why_silenced(player))
    others = tables_waiting(player) if player else {}
    others.pop(game.id, None)
    room = "" if game.has_started else f"{_code(request, game)}{_around(request, game) or ''}"
    return game, Stamp.of(game, screen, others, silenced=silenced, room=room)


def _around(request: HttpRequest, game: GameView) -> Around | None:
    player = current_player(request)
    is_a_seek = game.origin == Origin.SEEK and game.status == Status.WAITING
    return who_is_around(player) if player and is_a_seek else None


def _code(request: HttpRequest, game: GameView) -> str:
    """The code of a room with a free seat. A forgotten page lets it expire."""
    is_open = game.status == Status.WAITING and game.origin == Origin.TABLE and game.free_seats
    if not (game.you and is_open):
        return ""
    code = code_of(game.id) if live.is_unattended(request) else keep_code(game.id)
    return code.code if code else ""


def _looking(request: HttpRequest, game: GameView) -> None:
    if (player := current_player(request)) and not live.is_unattended(request):
        mark_looking(game=game, player=player)


def _acknowledge(request: HttpRequest, game_id: str, written: str) -> None:
    if (shown := Shown.parse(written)) and (player := current_player(request)):
        mark_seen(game_id=game_id, player=player, shown=shown)
