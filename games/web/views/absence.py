"""Holidays, coming back, and getting a slow table moving."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.accounts.models import Player
from games.actions.people import holidays, their_tables
from games.actions.play import absence, seen
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.projections.access import check_visible
from games.projections.holidays import allowance, at_my_tables
from games.values.presence import HOLIDAY_DAYS, HolidayEffect
from games.web import visitors
from games.web.forms import RoundForm, TurnForm, filled_in
from games.web.views.commands import command
from games.wording.holidays import describe_effect, longest_holiday


class HolidayForm(forms.Form):
    """`days` has no maximum here, so that an error names the player's own allowance."""

    days = forms.IntegerField(label=_("How many days, from now"), min_value=1)


@login_required
def holiday(request: SignedInRequest) -> HttpResponse:
    player = request.user
    if "end" in request.POST:
        holidays.end_holiday(player=player)
        return redirect("home")
    form = HolidayForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form, "days"):
            holidays.take_holiday(player=player, from_now=True, **form.cleaned_data)
            return redirect("holiday")
    mine, tables = allowance(player), at_my_tables(player)
    context = {
        "holiday": mine,
        "longest": longest_holiday(mine.most(from_now=True), is_on=True, from_now=True),
        "days_a_year": HOLIDAY_DAYS,
        "tables": [(table, describe_effect(table.effect)) for table in tables],
        "uncovered": sum(table.effect == HolidayEffect.FORFEIT for table in tables),
    }
    return form_page(request, "pages/holiday.html", form, **context)


@command
def come_back(request: HttpRequest, game_id: str, player: Player) -> None:
    if "end_holiday" in request.POST:
        holidays.end_holiday(player=player)
    absence.come_back(game_id=game_id, player=player)
    their_tables.come_back_everywhere(player)


@login_required
def come_back_everywhere(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        their_tables.come_back_everywhere(request.user)
    return redirect("home")


@command
def nudge(request: HttpRequest, game_id: str, player: Player) -> str:
    asked = filled_in(request, RoundForm)
    game = absence.nudge(game_id=game_id, player=player, **asked).showing(asked["round_number"])
    assert game.round is not None
    return gettext("You have nudged %(name)s.") % {"name": game.seats[game.round.turn].name}


@command
def call_the_stand_in(request: HttpRequest, game_id: str, player: Player) -> None:
    absence.call_the_stand_in(game_id=game_id, player=player, **filled_in(request, TurnForm))


@require_POST
def stopped_looking(request: HttpRequest, game_id: str) -> HttpResponse:
    """A tab posts here when hidden, so that notices delayed while it was in view go out now."""
    player = visitors.signed_in_player(request)
    check_visible(game_id, player)
    seen.mark_gone(game_id=game_id, player=player)
    return HttpResponse(status=204)
