"""A game round by round, and to take away."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.projections.events import events_in_rounds
from games.projections.export import game_as_data, game_as_text
from games.projections.talk import latest_messages
from games.refusals import Code, RefusedError
from games.web import visitors
from games.web.presenters.story import story

MOST_MESSAGES = 500


@require_safe
def replay(request: HttpRequest, game_id: str, number: int = 1) -> HttpResponse:
    game = visitors.game_for(request, game_id)
    rounds = range(1, game.position.round + 1 if game.position else 1)
    if number not in rounds:
        raise RefusedError(Code.NOT_FOUND, _("This game has no such round."))
    events = events_in_rounds(game.id, range(number, number + 1), through_seq=game.last_seq)
    during = range(events[0].seq if number > 1 else 0, events[-1].seq + 1)
    context = visitors.place(request, game) | {
        "number": number,
        "rounds": rounds,
        "dealt": events[0],
        "holdings": list(zip(game.seats, events[0].details["dice_counts"], strict=True)),
        "story": story(game, events, latest_messages(game, seqs=during, limit=MOST_MESSAGES)),
        "still_hidden": all(event.type != "reveal" for event in events),
    }
    return render(request, "table/replay.html", context)


@require_safe
def export_json(request: HttpRequest, game_id: str) -> HttpResponse:
    record = game_as_data(visitors.game_for(request, game_id))
    text = json.dumps(record, ensure_ascii=False, indent=1)
    return _download(text, "application/json", f"dudo-{game_id}.json")


@require_safe
def export_text(request: HttpRequest, game_id: str) -> HttpResponse:
    text = game_as_text(visitors.game_for(request, game_id))
    return _download(text, "text/plain; charset=utf-8", f"dudo-{game_id}.txt")


def _download(text: str, media_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(text, content_type=media_type, headers=headers)
