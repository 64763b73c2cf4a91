"""A new table, and the settings of one that waits."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.forms import posted
from games.actions import setup
from games.actions.practice import start_practice
from games.choices import Status, Visibility
from games.projections.game import view_game
from games.refusals import RefusedError
from games.web import visitors
from games.web.settings_form import SettingsForm


def new_table(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(posted(request))
    if "public" in request.GET:
        form.initial["visibility"] = Visibility.PUBLIC
    visitors.ask_name_if_new(request, form)
    if form.is_valid():
        try:
            host = visitors.player_or_new_guest(request, form.cleaned_data.get("player_name"))
            key = visitors.form_key(request)
            game = setup.create_game(host=host, settings=form.settings(), key=key)
        except RefusedError as refusal:
            form.add_error(None, refusal.detail)
        else:
            return redirect("table", game.id)
    return render(
        request, "pages/settings.html", {"form": form}, status=400 if form.errors else 200
    )


def practice(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    player = visitors.player_or_new_guest(request, None)
    return redirect("table", start_practice(player=player, key=visitors.form_key(request)).id)


def change_table(request: HttpRequest, game_id: str) -> HttpResponse:
    host = visitors.signed_in_player(request)
    game = view_game(game_id, host)
    form = SettingsForm(posted(request), game=game)
    if not form.is_bound and not (game.is_mine_to_host and game.status == Status.WAITING):
        return redirect("table", game_id)
    if form.is_valid():
        try:
            setup.change_settings(game_id=game_id, host=host, settings=form.settings())
        except RefusedError as refusal:
            form.add_error(None, refusal.detail)
        else:
            return redirect("table", game_id)
    context = {"form": form, "game": game}
    return render(request, "pages/settings.html", context, status=400 if form.errors else 200)
