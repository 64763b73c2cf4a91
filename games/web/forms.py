"""The small forms at a table, whose fields a page fills in."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.bots.levels import LEVELS
from games.engine.moves import Call, Move, move_from
from games.engine.rules import MAX_PLAYERS
from games.http.forms import ProseField
from games.values.names import clean_prose
from games.values.refusals import Code, RefusedError
from games.values.talk import MESSAGE_LENGTH, NOTES_LENGTH, Taunt


class VersionForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**31 - 1)


class SeatForm(VersionForm):
    seat = forms.IntegerField(min_value=0, max_value=MAX_PLAYERS - 1)


class OrderForm(VersionForm):
    order = forms.RegexField(rf"^[0-{MAX_PLAYERS - 1}]{{1,{MAX_PLAYERS}}}$")


class BotForm(forms.Form):
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS])


class RoundForm(forms.Form):
    round = forms.IntegerField(min_value=1, max_value=2**31 - 1, required=False)

    def clean(self) -> dict[str, Any]:
        """Names the round as the actions do."""
        fields = dict(self.cleaned_data)
        return {"round_number": fields.pop("round", None), **fields}


class TurnForm(RoundForm, VersionForm):
    """With a round, `version` is that round's own."""


class MoveForm(TurnForm):
    move = forms.RegexField(rf"^([0-9]{{1,2}}x[1-6]|{'|'.join(Call)})$")

    def clean_move(self) -> Move:
        return move_from(self.cleaned_data["move"])


class TauntForm(forms.Form):
    taunt = forms.ChoiceField(choices=Taunt.choices)


class SayForm(forms.Form):
    text = forms.CharField(required=False)

    def clean_text(self) -> str:
        return clean_prose(self.cleaned_data["text"], max_length=MESSAGE_LENGTH)


class NotesForm(forms.Form):
    notes = forms.CharField(required=False, strip=False)
    base = forms.CharField(required=False, strip=False, max_length=2 * NOTES_LENGTH)

    def clean_base(self) -> str | None:
        return "\n".join(self.cleaned_data["base"].splitlines()) if "base" in self.data else None

    def clean_notes(self) -> str:
        return clean_prose(self.cleaned_data["notes"], max_length=NOTES_LENGTH, lines=True)


def typed(request: HttpRequest, form_class: type[forms.Form]) -> dict[str, Any]:
    """Validates text that a person typed, and refuses with the fields' own error messages."""
    form = form_class(request.POST)
    if not form.is_valid():
        faults = [str(each) for errors in form.errors.values() for each in errors]
        raise RefusedError(Code.INVALID, " ".join(faults))
    return form.cleaned_data


def filled_in(request: HttpRequest, form_class: type[forms.Form]) -> dict[str, Any]:
    form = form_class(request.POST)
    if form.has_error("move", "required"):
        raise RefusedError(Code.INVALID, _("Choose a bid first."))
    for name, errors in form.errors.items():
        # A person typed this one, and can put it right.
        if isinstance(form.fields.get(name), ProseField):
            raise RefusedError(Code.INVALID, str(errors[0]))
    if not form.is_valid():
        detail = _("That form could not be read (%(fields)s). Reload the page and try again.")
        raise RefusedError(Code.INVALID, detail % {"fields": ", ".join(form.errors)})
    return form.cleaned_data
