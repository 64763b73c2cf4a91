from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.http.forms import NameField
from games.projections.claims import places_to_claim
from games.values.clubs import CLUB_NAME_LENGTH, DEFAULT_LEGS, DEFAULT_SEASON_PACE, MOST_LEGS
from games.values.paces import PACES
from games.values.seasons import table_sizes
from games.web.settings_form import SHORTEST_FIRST
from games.wording.paces import length_of, pace_name


class ClubForm(forms.Form):
    name = NameField(CLUB_NAME_LENGTH, label=gettext_lazy("The club's name"))


class ClaimForm(forms.Form):
    def __init__(self, data: Any = None, *, club_id: str) -> None:
        super().__init__(data)
        others = [
            (player, _("%(name)s (has left)") % {"name": name} if has_left else name)
            for player, name, has_left in places_to_claim(club_id)
        ]
        self.fields["member"] = forms.ChoiceField(
            label=_("Which one is you?"), choices=[("", _("Choose your name")), *others]
        )


class SeasonForm(forms.Form):
    def __init__(self, data: Any = None, *, people: int) -> None:
        usual = {"legs": DEFAULT_LEGS, "table_size": MAX_PLAYERS, "pace": DEFAULT_SEASON_PACE}
        super().__init__(data, initial=usual)
        self.people = max(people, MIN_PLAYERS)
        self.fields = {
            "legs": _number(_("Legs (each member plays one game in each)"), 1, MOST_LEGS),
            "table_size": _number(_("The most at one table"), MIN_PLAYERS, MAX_PLAYERS),
            "pace": forms.ChoiceField(
                label=_("Pace"), choices=[(each, pace_name(each)) for each in SHORTEST_FIRST]
            ),
            "renews": forms.BooleanField(
                label=_("When it ends, start the next by itself"), required=False
            ),
        }

    @property
    def outlook(self) -> dict[str, Any]:
        """The tables of a leg, and how long it all should take."""
        chosen = self.cleaned_data if self.is_valid() else self.initial
        sizes, pace = table_sizes(self.people, chosen["table_size"]), PACES[chosen["pace"]]
        leg = pace.rules(), pace.habit, max(sizes)
        return {
            "tables": len(sizes),
            "seats": "\N{EN DASH}".join(map(str, sorted(set(sizes)))),
            "leg": length_of(*leg),
            "season": length_of(*leg, games=chosen["legs"]),
        }


def _number(label: str, least: int, most: int) -> forms.TypedChoiceField:
    choices = [(each, each) for each in range(least, most + 1)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int)
