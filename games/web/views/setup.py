from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.actions.clubs.organising import open_table
from games.actions.rooms import setup
from games.actions.rooms.practice import start_practice
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.http.forms import form_key, form_page, posted, refusals_shown_on
from games.http.sessions import current_player
from games.projections.clubs import house_rules_of, view_club
from games.projections.game import GameView, view_game
from games.values.house_rules import HouseRules
from games.values.refusals import Code, RefusedError
from games.values.tables import Status, Visibility
from games.web import live, lost_answers, visitors
from games.web.forms import BotForm
from games.web.settings_form import SettingsForm


def new_table(request: HttpRequest) -> HttpResponse:
    is_a_draft = live.is_htmx(request) and request.method == "GET"
    if not is_a_draft and (again := lost_answers.earlier_answer(request)):
        return again
    club = (
        view_club(request.GET["club"], current_player(request)) if "club" in request.GET else None
    )
    house = club.house_rules if club else None
    if is_a_draft:
        return _redrawn(request, None, house)
    form = SettingsForm(posted(request), house=house)
    if "public" in request.GET:
        form.initial["visibility"] = Visibility.PUBLIC
    visitors.ask_name_if_new(request, form)
    if form.is_valid():
        with refusals_shown_on(form):
            host = visitors.player_or_new_guest(request, form.cleaned_data.get("player_name"))
            key = form_key(request)
            create = partial(open_table, club_id=club.id) if club else setup.create_game
            game = create(host=host, settings=form.settings(), key=key)
            return lost_answers.lead_to(request, reverse("table", args=[game.id]))
    return form_page(request, "pages/settings.html", form, club=club)


def practice(request: HttpRequest) -> HttpResponse:
    level = request.POST.get("level", "")
    if again := lost_answers.earlier_answer(request, choice=level):
        return again
    if request.method != "POST":
        return redirect("home")
    choice = BotForm(request.POST)
    if "level" in request.POST and not choice.is_valid():
        raise RefusedError(Code.INVALID, _("There is no such bot."))
    against = choice.cleaned_data["level"] if choice.is_valid() else None
    player = visitors.player_or_new_guest(request, None)
    game = start_practice(player=player, key=form_key(request), against=against)
    return lost_answers.lead_to(request, reverse("table", args=[game.id]), choice=level)


def change_table(request: HttpRequest, game_id: str) -> HttpResponse:
    host = visitors.signed_in_player(request)
    game = view_game(game_id, host)
    house = house_rules_of(game.club) if game.club else None
    if live.is_htmx(request) and request.method == "GET":
        return _redrawn(request, game, house)
    form = SettingsForm(posted(request), game=game, house=house)
    if not form.is_bound and not (game.is_mine_to_host and game.status == Status.WAITING):
        return redirect("table", game_id)
    if form.is_valid():
        with refusals_shown_on(form):
            setup.change_settings(game_id=game_id, host=host, settings=form.settings())
            return redirect("table", game_id)
    return form_page(request, "pages/settings.html", form, game=game)


def _redrawn(request: HttpRequest, game: GameView | None, house: HouseRules | None) -> HttpResponse:
    """Redraws the unsaved form with its dependent fields updated, or with its errors."""
    draft = SettingsForm(request.GET, game=game, house=house)
    form = draft.redrawn(game) if draft.is_valid() else draft
    return render(request, "pages/settings.html", {"form": form, "game": game})


def estimates_stylesheet(request: HttpRequest) -> HttpResponse:
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return render(request, "pages/estimates.css", {"sizes": sizes}, content_type="text/css")
