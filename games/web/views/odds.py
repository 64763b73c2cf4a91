from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from games.engine.deal import Cup
from games.engine.moves import FACES
from games.engine.rules import MOST_DICE
from games.web import live
from games.web.presenters.odds import answer
from games.wording.typed import cup_in, face_in, number_in, yes_in

EXAMPLE = {"dice": "15", "cup": "1 3 5 5 6", "quantity": "6", "face": "5", "wild": "on"}


def _box(label: Any) -> forms.CharField:
    """Uses a text input, since a browser sends nothing for an invalid number input."""
    widget = forms.TextInput({"inputmode": "numeric"})
    return forms.CharField(label=label, required=False, widget=widget)


class OddsForm(forms.Form):
    dice = _box(_("Dice on the table"))
    cup = _box(_("Your cup"))
    quantity = _box(_("How many"))
    face = forms.CharField(label=_("Face"), required=False)
    wild = forms.CharField(label=_("Aces are wild"), required=False)

    def clean_dice(self) -> int:
        return number_in(self.cleaned_data["dice"], least=1, most=MOST_DICE)

    def clean_cup(self) -> Cup:
        return cup_in(self.cleaned_data["cup"])

    def clean_quantity(self) -> int:
        quantity = number_in(self.cleaned_data["quantity"], least=1, most=MOST_DICE)
        if quantity > (dice := self.cleaned_data.get("dice", MOST_DICE)):
            too_many = ngettext(
                "There is only %(count)d die on the table.",
                "There are only %(count)d dice on the table.",
                dice,
            )
            raise forms.ValidationError(too_many % {"count": dice})
        return quantity

    def clean_face(self) -> int:
        return face_in(self.cleaned_data["face"])

    def clean_wild(self) -> bool:
        return yes_in(self.cleaned_data["wild"] or "no")

    def clean(self) -> None:
        asked = self.cleaned_data
        if len(asked.get("cup", ())) > asked.get("dice", MOST_DICE):
            self.add_error("dice", _("That is fewer than your cup holds. Count your own dice too."))


@require_safe
def odds(request: HttpRequest) -> HttpResponse:
    form = OddsForm(request.GET if request.GET.keys() & EXAMPLE.keys() else EXAMPLE)
    found = answer(**form.cleaned_data) if form.is_valid() else None
    context = {"form": form, "faces": FACES, "answer": found}
    return render(request, f"learn/{'answer' if live.is_htmx(request) else 'odds'}.html", context)
