"""Leaving, changing and taking back a plan."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.accounts.models import Player
from games.actions.play import plans
from games.engine.plans import Plan
from games.web import forms, live, visitors
from games.web.plan_form import PlanForm, fields_of, plan_from
from games.web.views.commands import command
from games.wording.plans import describe_plan


@require_safe
def edit_plan(request: HttpRequest, game_id: str) -> HttpResponse:
    game = visitors.game_for(request, game_id)
    if live.is_htmx(request):
        draft = PlanForm(request.GET)
        words = describe_plan(plan_from(draft.cleaned_data)) if draft.is_valid() else []
        return render(request, "table/plan_words.html", {"words": words})
    if game.you is None or (mine := game.seat_view) is None:
        return redirect(visitors.table_address(request, game))
    plan = game.you.plan or game.suggested_plan or Plan()
    position = mine.position
    context = visitors.place(request, game) | {
        "form": PlanForm(initial=fields_of(plan, position.round), total_dice=position.total_dice),
        "words": describe_plan(plan),
    }
    return render(request, "table/plan.html", context)


@command
def set_plan(request: HttpRequest, game_id: str, player: Player) -> None:
    fields = forms.filled_in(request, PlanForm)
    plans.set_plan(
        game_id=game_id, player=player, round_number=fields["round"], plan=plan_from(fields)
    )


@command
def drop_plan(request: HttpRequest, game_id: str, player: Player) -> None:
    plans.drop_plan(game_id=game_id, player=player)
