"""A game's replay, coach, dice check and downloads."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.actions.play.coaching import study
from games.engine.events import Reveal, RoundStarted
from games.http.cards import result_card
from games.http.lanes import Lane, in_lane
from games.projections.coaching import coaching, is_studied
from games.projections.events import events_in_rounds, of_kind
from games.projections.export import game_as_data, game_as_text
from games.projections.finale import finale
from games.projections.game import GameView
from games.projections.talk import latest_messages
from games.values.refusals import Code, RefusedError
from games.web import markup, visitors
from games.web.presenters import previews
from games.web.presenters.charts import dice_rows
from games.web.presenters.story import story
from games.wording.coaching import describe_remark, move_in_words

MOST_MESSAGES = 500
STUDY_SECONDS = 0.7


@require_safe
def replay(request: HttpRequest, game_id: str, number: int = 1) -> HttpResponse:
    game = visitors.game_for(request, game_id)
    rounds = range(1, game.rounds_dealt + 1)
    if number not in rounds:
        raise RefusedError(Code.NOT_FOUND, _("This game has no such round."))
    events = events_in_rounds(game.id, range(number, number + 1), through_seq=game.last_seq)
    during = range(events[0].seq if number > 1 else 0, events[-1].seq + 1)
    [deal] = of_kind(RoundStarted, events)
    context = visitors.place(request, game) | {
        "number": number,
        "rounds": rounds,
        "dealt": events[0],
        "holdings": [
            (game.seats[seat], deal.dice_counts[seat])
            for seat in deal.order or range(len(game.seats))
        ],
        "story": story(game, events, latest_messages(game, seqs=during, limit=MOST_MESSAGES)),
        "preview": previews.of_table(request, game),
        "still_hidden": not of_kind(Reveal, events),
    }
    return render(request, "table/replay.html", context | _coach(game))


@in_lane(Lane.HEAVY)
@require_safe
def ask_the_coach(request: HttpRequest, game_id: str) -> HttpResponse:
    """Runs the coach's analysis for a moment. The page refreshes until it is done."""
    game = visitors.game_for(request, game_id)
    place = visitors.place(request, game)
    progress = study(game, seconds=STUDY_SECONDS)
    if progress.is_complete:
        return redirect(reverse("replay", args=[game.id]) + place["query"])
    response = render(request, "table/studying.html", place | {"progress": progress})
    response["Refresh"] = "0"
    return response


def _coach(game: GameView) -> dict[str, Any]:
    if not game.is_finished:
        return {}
    if not is_studied(game) or (found := coaching(game)) is None:
        return {"may_ask_the_coach": True}
    return {
        "remarks": {each.seq: describe_remark(each) for each in found.remarks},
        "moments": [
            (each, game.seats[each.seat].name, move_in_words(each.move), describe_remark(each))
            for each in found.moments
        ],
        "ending": found.ending,
        "dice_rows": dice_rows(game, game.seats, found.matchsticks or found.dice),
    }


@require_safe
def check(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = visitors.game_for(request, game_id)
    rounds = range(number, number + 1) if number <= game.rounds_dealt else range(0)
    events = events_in_rounds(game.id, rounds, through_seq=game.last_seq)
    if not (reveals := of_kind(Reveal, events)):
        raise RefusedError(Code.NOT_FOUND, _("The cups of this round have not been lifted."))
    context = visitors.place(request, game) | {
        "number": number,
        "commitment": of_kind(RoundStarted, events)[0].commitment,
        "salt": reveals[0].salt,
        "cups": [
            (seat.name, markup.cup(cup, None, aces_wild=False), "".join(map(str, cup)))
            for seat, cup in zip(game.seats, reveals[0].cups, strict=True)
        ],
    }
    return render(request, "table/check.html", context)


@require_safe
def card(request: HttpRequest, game_id: str) -> HttpResponse:
    game = visitors.game_for(request, game_id)
    if (summed_up := finale(game)) is None:
        raise RefusedError(Code.NOT_FOUND, _("This game has no winner yet."))
    return HttpResponse(result_card(game, summed_up), content_type="image/svg+xml; charset=utf-8")


@in_lane(Lane.HEAVY)
@require_safe
def export_json(request: HttpRequest, game_id: str) -> HttpResponse:
    record = game_as_data(visitors.game_for(request, game_id))
    text = json.dumps(record, ensure_ascii=False, indent=1)
    return _download(text, "application/json", f"dudo-{game_id}.json")


@in_lane(Lane.HEAVY)
@require_safe
def export_text(request: HttpRequest, game_id: str) -> HttpResponse:
    text = game_as_text(visitors.game_for(request, game_id))
    return _download(text, "text/plain; charset=utf-8", f"dudo-{game_id}.txt")


def _download(text: str, media_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(text, content_type=media_type, headers=headers)
