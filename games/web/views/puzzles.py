from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.actions.people import puzzles
from games.actions.people.players import may_sign_up
from games.http.sessions import current_player
from games.projections.puzzle_days import todays_number
from games.projections.puzzles import PuzzleView, archive, puzzle_after, record_of, view_puzzle
from games.values.refusals import Code, RefusedError
from games.web import visitors
from games.web.paging import number_in_query
from games.web.presenters import previews
from games.wording import voice
from games.wording.coaching import move_in_words

PER_PAGE = 30


@require_safe
def todays(request: HttpRequest) -> HttpResponse:
    return _page(request, view_puzzle(todays_number(), current_player(request)))


@require_http_methods(["GET", "HEAD", "POST"])
def numbered(request: HttpRequest, number: int) -> HttpResponse:
    if number == todays_number() + 1:
        # Someone in a time zone further east can share tomorrow's puzzle.
        messages.info(request, _("That puzzle is not out yet. A new one comes at your midnight."))
        return redirect("todays_puzzle")
    found = view_puzzle(number, current_player(request))
    if request.method != "POST":
        return _page(request, found)
    move, ticket = request.POST.get("move", ""), request.POST.get("ticket", "")
    try:
        puzzles.choice_in(number, move)
        if not (current_player(request) or may_sign_up()):
            return _page(request, puzzle_after(number, move))
        player = visitors.player_or_new_guest(request, None)
        puzzles.answer(player=player, number=number, move=move, ticket=ticket)
    except RefusedError as refusal:
        if refusal.code is not Code.WRONG_STATUS:
            return _page(request, found, refusal)
        messages.info(request, refusal.detail)
    return redirect("puzzle", number)


@require_safe
def past(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    listed = archive(player, before=number_in_query(request, "before"), limit=PER_PAGE)
    older = listed[-1].number if listed and listed[-1].number > 1 else None
    context = {"listed": listed, "older": older, "record": record_of(player)}
    return render(request, "puzzles/archive.html", context)


def _page(
    request: HttpRequest, found: PuzzleView, refusal: RefusedError | None = None
) -> HttpResponse:
    ranked = found.solution.ranked if found.solution else []
    context = {
        "puzzle": found,
        "cup": "".join(map(str, found.seen.cup)),
        "choices": [(code, move, move_in_words(move)) for code, move in found.choices.items()],
        "ranked": [(choice, move_in_words(choice.move)) for choice in ranked],
        "record": record_of(current_player(request)),
        "refusal": refusal,
        "ticket": found.ticket or request.POST.get("ticket", ""),
        "zone_is_guessed": voice.current().zone is None,
        "preview": previews.of_puzzle(request, found.number),
    }
    return render(request, "puzzles/page.html", context, status=refusal.status if refusal else 200)
