"""The small forms at a table, whose fields a page fills in."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.bots.levels import LEVELS
from games.engine.moves import Bid, Call, Move
from games.engine.rules import MAX_PLAYERS
from games.refusals import Code, RefusedError


class VersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**31 - 1)


class SeatForm(VersionForm):
    seat = forms.IntegerField(min_value=0, max_value=MAX_PLAYERS - 1)


class OrderForm(VersionForm):
    order = forms.RegexField(r"^[0-5]{1,6}$")


class BotForm(forms.Form):
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS])


class MoveForm(VersionForm):
    move = forms.RegexField(rf"^([0-9]{{1,2}}x[1-6]|{'|'.join(Call)})$")

    def clean_move(self) -> Move:
        quantity, is_bid, face = self.cleaned_data["move"].partition("x")
        return Bid(int(quantity), int(face)) if is_bid else Call(quantity)


def posted(request: HttpRequest, form_class: type[forms.Form]) -> dict[str, Any]:
    form = form_class(request.POST)
    if form.has_error("move", "required"):
        raise RefusedError(Code.INVALID, _("Choose a bid first."))
    if not form.is_valid():
        detail = _("That form could not be read (%(fields)s). Reload the page and try again.")
        raise RefusedError(Code.INVALID, detail % {"fields": ", ".join(form.errors)})
    return form.cleaned_data
