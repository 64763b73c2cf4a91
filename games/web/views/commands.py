"""Forms that change a game. Whether it worked or not, the answer is the table as it now is."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.people import preferences
from games.actions.play import moves
from games.actions.rooms import lifecycle, rematch, seating
from games.http.forms import form_key
from games.http.lanes import Lane, in_lane
from games.projections.access import check_visible, has_left
from games.projections.game import view_game
from games.values.refusals import Code, RefusedError
from games.values.tables import Status
from games.web import forms, live, lost_answers, visitors
from games.web.errors import tell
from games.web.views.table import update

Act = Callable[[HttpRequest, str, Player], HttpResponse | str | None]
"""An act returns a response, a message to show over the table, or None."""


def command(act: Act) -> Callable[[HttpRequest, str], HttpResponse]:
    @wraps(act)
    def view(request: HttpRequest, game_id: str) -> HttpResponse:
        if request.method != "POST":
            return lost_answers.earlier_answer(request) or redirect("table", game_id)
        player = visitors.signed_in_player(request)
        check_visible(game_id, player)
        try:
            done = act(request, game_id, player)
        except RefusedError as refusal:
            done = refusal.detail
            if refusal.code is Code.STALE_VERSION:
                done = _("The table had moved on, so that was not played. Here it is now.")
        if isinstance(done, HttpResponse):
            return done
        lost_answers.note_handled(request, player, done or "")
        table = _fresh_table(request, game_id, player)
        return tell(request, table, done) if done else table

    return view


def _fresh_table(request: HttpRequest, game_id: str, player: Player) -> HttpResponse:
    if live.is_htmx(request):
        return update(request, view_game(game_id, player))
    return redirect("table", game_id)


@in_lane(Lane.MOVES)
@command
def move(request: HttpRequest, game_id: str, player: Player) -> None:
    moves.make_move(game_id=game_id, player=player, **forms.filled_in(request, forms.MoveForm))


@command
def add_bot(request: HttpRequest, game_id: str, host: Player) -> None:
    level = forms.filled_in(request, forms.BotForm)["level"]
    seating.add_bot(game_id=game_id, host=host, level=level, key=form_key(request))


@command
def remove_player(request: HttpRequest, game_id: str, host: Player) -> None:
    seating.remove_player(game_id=game_id, host=host, **forms.filled_in(request, forms.SeatForm))


@command
def order_seats(request: HttpRequest, game_id: str, host: Player) -> None:
    asked = forms.filled_in(request, forms.OrderForm)
    order = [int(seat) for seat in asked["order"]]
    seating.order_seats(game_id=game_id, host=host, version=asked["version"], order=order)


@command
def shuffle_seats(request: HttpRequest, game_id: str, host: Player) -> None:
    seating.shuffle_seats(game_id=game_id, host=host)


@command
def start(request: HttpRequest, game_id: str, host: Player) -> None:
    # A double tap's second request finds the game started, which is no error.
    if view_game(game_id, host).status != Status.PLAYING:
        lifecycle.start(game_id=game_id, host=host)


@command
def replace_invite(request: HttpRequest, game_id: str, host: Player) -> HttpResponse:
    game = seating.replace_invite(game_id=game_id, host=host)
    messages.success(request, _("The old link no longer works."))
    return redirect("about_table" if game.has_started else "table", game_id)


@command
def cancel(request: HttpRequest, game_id: str, host: Player) -> None:
    lifecycle.cancel(game_id=game_id, host=host)


@command
def resign(request: HttpRequest, game_id: str, player: Player) -> None:
    lifecycle.resign(game_id=game_id, player=player, only_while=Status.PLAYING)


@command
def accept(request: HttpRequest, game_id: str, player: Player) -> None:
    lifecycle.join(game_id=game_id, player=player)


@command
def play_again(request: HttpRequest, game_id: str, player: Player) -> HttpResponse:
    game = rematch.rematch(game_id=game_id, player=player)
    return lost_answers.lead_to(request, reverse("table", args=[game.id]))


@command
def switch_hint(request: HttpRequest, game_id: str, player: Player) -> None:
    preferences.change(player, odds_hint=request.POST.get("hint") == "on")


@command
def _leave(request: HttpRequest, game_id: str, player: Player) -> HttpResponse:
    lifecycle.resign(game_id=game_id, player=player, only_while=Status.WAITING)
    return live.go_to(request, reverse("home"))


def leave(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        return _leave(request, game_id)
    except RefusedError:
        # A double tap's second request is refused because the player has left.
        if has_left(game_id, visitors.signed_in_player(request)):
            return live.go_to(request, reverse("home"))
        raise
