"""Picking rules for a club or a season: a game, and any options that are to differ from it."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.accounts.voices import zone_names
from games.engine.rules import OPTIONS, PRESETS
from games.projections.clubs import ClubView
from games.values.house_rules import HOUSE_OPTIONS
from games.web.settings_form import options_in
from games.wording.options import option_label, value_label
from games.wording.rules import preset_name


class WithRules(forms.Form):
    def add_rule_fields(self, *first_games: tuple[str, str]) -> None:
        games = [*first_games, *((each, preset_name(each)) for each in PRESETS)]
        self.fields["preset"] = forms.ChoiceField(
            label=_("Game"), choices=games, required=not first_games
        )
        for option in HOUSE_OPTIONS:
            values = [(str(value), value_label(value)) for value in OPTIONS[option]]
            self.fields[option] = forms.ChoiceField(
                label=option_label(option), choices=[("", _("As usual")), *values], required=False
            )

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        return [self[option] for option in HOUSE_OPTIONS]

    @property
    def has_changed_rules(self) -> bool:
        return any(field.value() for field in self.rule_fields)

    @property
    def rules_chosen(self) -> dict[str, Any]:
        return {"preset": self.cleaned_data["preset"], "rules": options_in(self.cleaned_data)}


class HouseRulesForm(WithRules):
    def __init__(self, data: Any = None, *, club: ClubView) -> None:
        house = club.house_rules
        options = {option: str(value) for option, value in house.rules.items()}
        super().__init__(
            data, initial={"preset": house.preset, "time_zone": club.time_zone, **options}
        )
        self.add_rule_fields()
        zones = [(name, name.replace("_", " ")) for name in sorted({*zone_names(), club.time_zone})]
        self.fields["time_zone"] = forms.ChoiceField(label=_("Time zone"), choices=zones)
