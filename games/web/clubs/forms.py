import math
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.actions.rooms.table_settings import Settings, game_on
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS, Rules
from games.http.forms import NameField, refusals_shown_on
from games.projections.claims import places_to_claim
from games.projections.clubs import ClubView
from games.values.clubs import CLUB_NAME_LENGTH, DEFAULT_DEAL_HOUR, DEFAULT_LEGS, MOST_LEGS
from games.values.paces import DEFAULT_PACE, PACES, estimate
from games.values.seasons import table_sizes
from games.values.weekly import WEEK
from games.web.clubs.rules_form import WithRules
from games.web.settings_form import OTHER_PACES, PLAIN_PACES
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


class SeasonForm(WithRules):
    def __init__(self, data: Any = None, *, club: ClubView) -> None:
        usual = {"legs": DEFAULT_LEGS, "table_size": USUAL_PLAYERS, "pace": DEFAULT_PACE}
        super().__init__(data, initial=usual | {"hour": DEFAULT_DEAL_HOUR})
        self.house, people = club.house_rules, sum(each.sits_out is None for each in club.members)
        self.people = max(people, MIN_PLAYERS)
        self.rules: Rules | None = None
        paces = (*PLAIN_PACES, *OTHER_PACES)
        self.fields = {
            "legs": _number(_("Legs (each member plays one game in each)"), 1, MOST_LEGS),
            "table_size": _number(_("The most at one table"), MIN_PLAYERS, MAX_PLAYERS),
            "pace": forms.ChoiceField(
                label=_("Pace"), choices=[(each, pace_name(each)) for each in paces]
            ),
            "weekday": forms.TypedChoiceField(
                label=_("Deal each leg"),
                choices=[("", _("As soon as the last has ended")), *WEEKDAYS.items()],
                coerce=int,
                empty_value=None,
                required=False,
            ),
            "hour": forms.TypedChoiceField(
                label=_("If on a day, at this hour in %(zone)s") % {"zone": club.time_zone},
                choices=[(hour, f"{hour:02}:00") for hour in range(24)],
                coerce=int,
                empty_value=None,
                required=False,
            ),
            "renews": forms.BooleanField(
                label=_("When it ends, start the next by itself"), required=False
            ),
        }
        self.add_rule_fields(("", _("The club's house rules")))

    def clean_hour(self) -> int:
        hour: int | None = self.cleaned_data["hour"]
        return DEFAULT_DEAL_HOUR if hour is None else hour

    def clean(self) -> None:
        if not self.errors:
            with refusals_shown_on(self):
                self.rules = game_on(self.terms, self.house).rules

    @property
    def terms(self) -> Settings:
        chosen = self.rules_chosen
        return {
            "pace": self.cleaned_data["pace"],
            "preset": chosen["preset"] or None,
            "rules": chosen["rules"],
        }

    @property
    def outlook(self) -> dict[str, Any]:
        """The tables of a leg, and how long it all should take."""
        # Cleaning sets `rules` if the choices are sound, even if the season is then refused.
        self.is_valid()
        chosen = self.cleaned_data if self.rules else self.initial
        sizes, pace = table_sizes(self.people, chosen["table_size"]), PACES[chosen["pace"]]
        leg = self.rules or pace.rules(self.house.in_full), pace.habit, max(sizes)
        season = length_of(*leg, games=chosen["legs"])
        if chosen.get("weekday") is not None:
            weeks = math.ceil(estimate(*leg) / WEEK.total_seconds()) * chosen["legs"]
            season = ngettext("%(count)d week", "%(count)d weeks", weeks) % {"count": weeks}
        return {
            "tables": len(sizes),
            "seats": "\N{EN DASH}".join(map(str, sorted(set(sizes)))),
            "leg": length_of(*leg),
            "season": season,
            "is_weekly": chosen.get("weekday") is not None,
        }


def _number(label: str, least: int, most: int) -> forms.TypedChoiceField:
    choices = [(each, each) for each in range(least, most + 1)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int)
