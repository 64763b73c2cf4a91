from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.people import preferences
from games.actions.play import talk
from games.actions.play.notes import keep_notes
from games.http.forms import form_key
from games.values.refusals import RefusedError
from games.web import forms, live
from games.web.errors import error_page
from games.web.views.commands import command


@command
def say(request: HttpRequest, game_id: str, player: Player) -> HttpResponse | None:
    try:
        said = forms.typed(request, forms.TauntForm if "taunt" in request.POST else forms.SayForm)
        talk.say(game_id=game_id, player=player, key=form_key(request), **said)
    except RefusedError as refusal:
        return _keeping_the_text(request, refusal, "text")
    return None


@command
def notes(request: HttpRequest, game_id: str, player: Player) -> HttpResponse | None:
    try:
        kept = keep_notes(game_id=game_id, player=player, **forms.typed(request, forms.NotesForm))
    except RefusedError as refusal:
        return _keeping_the_text(request, refusal, "notes")
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"notes": kept})
    return HttpResponse(_("Saved")) if live.is_htmx(request) else None


def _keeping_the_text(request: HttpRequest, refusal: RefusedError, field: str) -> HttpResponse:
    if live.is_htmx(request):
        return error_page(request, refusal)
    context = {"detail": refusal.detail, "field": field, "typed": request.POST.get(field, "")}
    return render(request, "pages/retype.html", context, status=refusal.status)


@command
def mute(request: HttpRequest, game_id: str, player: Player) -> HttpResponse:
    muted = "mute" in request.POST
    talk.mute(game_id=game_id, player=player, muted=muted)
    if not muted:
        preferences.change(player, talk_notices=True)
    return redirect("about_table", game_id)
