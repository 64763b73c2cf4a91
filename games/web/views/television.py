"""A table for everyone in the room to look at. Whoever is signed in, it is a spectator's view."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.actions.rooms.codes import keep_code
from games.http import streams
from games.http.lanes import Lane, in_lane
from games.identifiers import invite_in
from games.plumbing import links
from games.projections.access import game_id_for_invite, onward_invite
from games.projections.game import GameView, view_game
from games.values import room_codes
from games.values.clocks import REVEAL_TAKES
from games.values.tables import Status
from games.web import live
from games.web.presenters.felt import felt_context
from games.web.presenters.stamps import Screen, Stamp
from games.web.presenters.story import Line, recent_events, story, story_since
from games.web.presenters.table import table_context
from games.web.presenters.visit import Visit

PODIUM_STAYS = timedelta(seconds=30)
"""How long after the last call the podium outlasts the offer of a rematch."""


@in_lane(Lane.TABLES)
@require_safe
def television(request: HttpRequest, invite: str) -> HttpResponse:
    invite = invite_in(invite)
    if len(invite) == room_codes.LENGTH:
        return redirect(f"{reverse('television_by_code')}?code={invite}")
    game = _spectators_view(invite)
    if (onward := _rematch_to_follow(game, invite)) != invite:
        return live.reload(request, reverse("television", args=[onward]))
    code = keep_code(game.id) if game.status == Status.WAITING and game.free_seats else None
    stamp = Stamp.of(game, Screen(), {}, room=code.code if code else "")
    shown = Stamp.parse(live.stamp_of(request))
    if live.is_htmx(request) and shown == stamp:
        return live.unchanged()
    visit = Visit.of(game, Screen()) if game.has_started and game.rules.at_once else None
    here = reverse("television", args=[invite])
    context = _context(game, visit) | {
        "stamp": stamp,
        "here": here,
        "stream": reverse("television_stream", args=[invite]),
        "code": code and code.code,
        "invite_link": links.absolute(reverse("invite", args=[invite]), request),
        "site": links.spoken(request),
    }
    if not live.is_htmx(request):
        lines = _story_so_far(game)
        context |= {"story": lines, "is_lifting": any(line.reveal for line in lines)}
        return render(request, "television/page.html", context)
    news = visit.story_since(shown) if visit else story_since(game, shown)
    if news is None or not shown.needs_the_same_page_as(stamp):
        return live.reload(request, here)
    return live.update(request, "television/update.html", context | {"story": news})


@require_safe
def television_stream(request: HttpRequest, invite: str) -> HttpResponse:
    return streams.game_stream(request, game_id_for_invite(invite), seated=False)


def _spectators_view(invite: str) -> GameView:
    return view_game(game_id_for_invite(invite), None, invite)


def _rematch_to_follow(game: GameView, invite: str) -> str:
    if not (game.is_finished and game.last_reveal):
        return invite
    onward = onward_invite(invite)
    has_had_its_moment = timezone.now() - game.last_reveal.at > PODIUM_STAYS
    return onward if has_had_its_moment or _spectators_view(onward).has_started else invite


def _context(game: GameView, visit: Visit | None) -> dict[str, Any]:
    context: dict[str, Any] = {"game": game, "is_television": True}
    if visit and game.round:
        return context | felt_context(game, with_a_round=False) | {"strip": visit.strip}
    if game.has_started:
        return context | table_context(game, wants_odds=False, whole_picker=False)
    return context


def _story_so_far(game: GameView) -> list[Line]:
    """The bids of the round in play, after the cups if they have only just been lifted."""
    lifted = game.last_reveal
    fresh = [lifted] if lifted and timezone.now() - lifted.at < REVEAL_TAKES else []
    number = game.round.number if game.round and not game.rules.at_once else None
    bids = [each for each in recent_events(game) if each.round == number] if number else []
    return [replace(line, unseen=bool(line.reveal)) for line in story(game, [*fresh, *bids], ())]
