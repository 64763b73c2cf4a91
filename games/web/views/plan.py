from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts.models import Player
from games.actions.play import plans
from games.engine.ladder import ladder
from games.engine.plans import Plan
from games.engine.state import SeatView
from games.engine.styles import doubting_above, in_style
from games.http.lanes import Lane, in_lane
from games.web import forms, live, visitors
from games.web.plan_form import LadderForm, form_for, planner_from
from games.web.presenters.ladder import limit_of, picture
from games.web.views.commands import command


@require_safe
def edit_plan(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows the plan editor, and previews any draft in the query without saving it."""
    game = visitors.game_for(request, game_id)
    mine, draft = game.seat_view, LadderForm(request.GET)
    if game.you is None or mine is None:
        return live.go_to(request, visitors.table_address(request, game))
    if not draft.is_valid():
        plan = _as_the_ladder_holds_it(game.you.plan or in_style("normal", mine), mine)
    elif draft.cleaned_data["round"] == mine.position.round:
        plan = planner_from(draft.cleaned_data)(mine)
    else:
        messages.info(request, _("That round is over, and you have a new cup."))
        return live.go_to(request, visitors.table_address(request, game))
    if (shown := picture(plan, game, mine)) is None:
        return live.go_to(request, visitors.table_address(request, game))
    context = visitors.place(request, game) | {"ladder": shown, "asks": plan.otherwise == "ask"}
    return render(request, "table/plan.html", context)


def _as_the_ladder_holds_it(plan: Plan, mine: SeatView) -> Plan:
    """Reduces a plan to what the editor can send, since the API allows more detail."""
    answers = ladder(plan, mine)
    limits = {face: limit_of(answers, face) for face in answers}
    return doubting_above(limits, mine, asks=plan.otherwise == "ask")


@in_lane(Lane.MOVES)
@command
def set_plan(request: HttpRequest, game_id: str, player: Player) -> None:
    fields = forms.filled_in(request, form_for(request.POST))
    plans.set_plan(
        game_id=game_id, player=player, round_number=fields["round"], plan=planner_from(fields)
    )


@command
def drop_plan(request: HttpRequest, game_id: str, player: Player) -> None:
    plans.drop_plan(game_id=game_id, player=player)
