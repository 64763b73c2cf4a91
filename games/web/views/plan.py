from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts.models import Player
from games.actions.play import plans
from games.engine.ladder import ladder
from games.engine.plans import Plan
from games.engine.state import SeatView
from games.engine.styles import doubting_above, in_style, pushing
from games.http.lanes import Lane, in_lane
from games.moderation.standing import why_silenced
from games.projections.game import GameView
from games.web import forms, live, visitors
from games.web.paging import number_in_query
from games.web.plan_form import LadderForm, form_for, planner_from, with_what_was_left_out
from games.web.presenters.ladder import limit_of, picture
from games.web.presenters.plan_story import plan_story
from games.web.views.commands import command


@require_safe
def edit_plan(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows the plan editor, and previews any draft in the query without saving it.

    A draft names its `round`. The link that opens the editor has no draft, and says `cup`.
    """
    number = number_in_query(request, "round") or number_in_query(request, "cup")
    game = visitors.game_for(request, game_id).showing(number)
    mine, draft = game.seat_view, LadderForm(request.GET)
    if game.you is None or mine is None or (game.clock.is_live and not game.you.plan):
        return live.go_to(request, visitors.table_address(request, game))
    if number not in (0, mine.position.round):
        over = _("Round %(round)d is over.") % {"round": number}
        news = over if game.rules.at_once else _("That round is over, and you have a new cup.")
        messages.info(request, news)
        return live.go_to(request, visitors.table_address(request, game))
    if draft.is_valid():
        plan = planner_from(draft.cleaned_data)(mine)
    else:
        plan = _as_the_ladder_holds_it(game.you.plan or in_style("normal", mine), mine)
    if (shown := picture(plan, game, mine)) is None:
        return live.go_to(request, visitors.table_address(request, game))
    context = visitors.place(request, game) | {
        "ladder": shown,
        "asks": plan.otherwise == "ask",
        "plan": game.you.plan,
        "story_of_plan": plan_story(game, mine, game.you.plan),
        "gag": why_silenced(visitors.signed_in_player(request)),
    }
    return render(request, "table/plan.html", context)


def _as_the_ladder_holds_it(plan: Plan, mine: SeatView) -> Plan:
    """Reduces a plan to what the editor can send, since the API allows more detail."""
    answers = ladder(plan, mine)
    limits = {face: limit_of(answers, face) for face in answers}
    return pushing(doubting_above(limits, mine, asks=plan.otherwise == "ask"), mine, plan.claim)


@in_lane(Lane.MOVES)
@command
def set_plan(request: HttpRequest, game_id: str, player: Player) -> HttpResponse | None:
    fields = forms.filled_in(request, form_for(request.POST))
    you = visitors.game_for(request, game_id).showing(fields["round"]).you
    if not why_silenced(player):
        fields = with_what_was_left_out(fields, request.POST, you.plan if you else None)
    game = plans.set_plan(
        game_id=game_id, player=player, round_number=fields["round"], plan=planner_from(fields)
    )
    return _back_to_the_cup(request, game, fields["round"])


@command
def drop_plan(request: HttpRequest, game_id: str, player: Player) -> HttpResponse | None:
    asked = forms.filled_in(request, forms.RoundForm)
    game = plans.drop_plan(game_id=game_id, player=player, **asked)
    return _back_to_the_cup(request, game, asked["round_number"])


def _back_to_the_cup(
    request: HttpRequest, game: GameView, number: int | None
) -> HttpResponse | None:
    """An open page stays on its cup by itself. A plain form has to be led back to it."""
    if live.is_htmx(request) or not (game.rules.at_once and number):
        return None
    return redirect(f"{reverse('table', args=[game.id])}?round={number}")
