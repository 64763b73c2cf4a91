"""The odds calculator."""

import re

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.engine.deal import Cup
from games.engine.moves import FACES
from games.engine.rules import MOST_DICE
from games.web import live
from games.web.presenters.odds import answer

MOST_IN_A_CUP = 5
EXAMPLE = {"dice": "15", "cup": "1 3 5 5 6", "quantity": "6", "face": "5", "wild": "on"}


class OddsForm(forms.Form):
    dice = forms.IntegerField(label=_("Dice on the table"), min_value=1, max_value=MOST_DICE)
    cup = forms.CharField(
        label=_("Your cup"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    quantity = forms.IntegerField(label=_("How many"), min_value=1, max_value=MOST_DICE)
    face = forms.TypedChoiceField(choices=[(face, face) for face in FACES], coerce=int)
    wild = forms.BooleanField(label=_("Aces are wild"), required=False)

    def clean_cup(self) -> Cup:
        digits = re.sub(r"[\s,.;-]", "", self.cleaned_data["cup"])
        if not re.fullmatch(rf"[1-6]{{0,{MOST_IN_A_CUP}}}", digits):
            raise forms.ValidationError(_("Type up to five dice, each from 1 to 6."))
        return tuple(sorted(map(int, digits)))

    def clean(self) -> None:
        asked = self.cleaned_data
        if not self.errors and len(asked["cup"]) > asked["dice"]:
            self.add_error("dice", _("Count your own dice too."))
        elif not self.errors and asked["quantity"] > asked["dice"]:
            message = _("There are only %(count)d dice on the table.") % {"count": asked["dice"]}
            self.add_error("quantity", message)


@require_safe
def odds(request: HttpRequest) -> HttpResponse:
    form = OddsForm(request.GET if "dice" in request.GET else EXAMPLE)
    context = {"form": form, "answer": answer(**form.cleaned_data) if form.is_valid() else None}
    return render(request, f"learn/{'answer' if live.is_htmx(request) else 'odds'}.html", context)
