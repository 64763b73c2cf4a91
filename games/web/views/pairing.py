"""Playing someone in one tap, and challenging a player."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.actions.people.protection import player_by_id
from games.actions.rooms import challenges, seeks
from games.http.forms import form_key, form_page, posted, refusals_shown_on
from games.http.sessions import current_player
from games.projections.pairing import challenge_from, why_no_challenge
from games.values.pairing import NOW, THIS_WEEK
from games.web import live, lost_answers, visitors
from games.web.settings_form import SettingsForm


class SeekForm(forms.Form):
    pace = forms.ChoiceField(
        choices=[(NOW, _("Now")), (THIS_WEEK, _("This week"))], widget=forms.HiddenInput
    )


def seek_form(request: HttpRequest) -> SeekForm:
    form = SeekForm(posted(request))
    visitors.ask_name_if_new(request, form)
    return form


def play_someone(request: HttpRequest) -> HttpResponse:
    form = seek_form(request)
    if form.is_valid():
        with refusals_shown_on(form):
            player = visitors.player_or_new_guest(request, form.cleaned_data.get("player_name"))
            game, _is_new = seeks.play_someone(player=player, pace=form.cleaned_data["pace"])
            return redirect("table", game.id)
    return form_page(request, "pages/play.html", form, seek=form)


def challenge(request: HttpRequest, player_id: str) -> HttpResponse:
    rival = player_by_id(player_id)
    if why := why_no_challenge(current_player(request), rival):
        return render(request, "pages/no_challenge.html", {"rival": rival, "why": why}, status=403)
    if live.is_htmx(request) and request.method == "GET":
        draft = SettingsForm(request.GET, of_two=True)
        form = draft.redrawn(None) if draft.is_valid() else draft
        return render(request, "pages/settings.html", {"form": form, "rival": rival})
    if again := lost_answers.earlier_answer(request):
        return again
    form = SettingsForm(posted(request), of_two=True)
    visitors.ask_name_if_new(request, form)
    if form.is_valid():
        with refusals_shown_on(form):
            player = visitors.player_or_new_guest(request, form.cleaned_data.get("player_name"))
            game = challenges.accept_or_challenge(
                challenger=player, rival=rival, settings=form.settings(), key=form_key(request)
            )
            return lost_answers.lead_to(request, reverse("table", args=[game.id]))
    rivals = [challenge_from(rival, current_player(request))]
    return form_page(request, "pages/settings.html", form, rival=rival, rivals=rivals)
