"""The three forms for a plan: by style, by doubting limits, or by every limit."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine.moves import FACES, Bid, code_of, move_from
from games.engine.plans import Plan, Planner
from games.engine.rules import MOST_DICE
from games.engine.state import SeatView
from games.engine.styles import STYLES, doubting_above, in_style, opening_for, pushing
from games.http.forms import ProseField
from games.values.talk import MESSAGE_LENGTH
from games.wording.bids import face_name


class _ForARound(forms.Form):
    round = forms.IntegerField(min_value=1)
    claim = forms.IntegerField(min_value=min(FACES), max_value=max(FACES), required=False)
    opening = forms.RegexField(r"^[0-9]{1,2}x[1-6]$", required=False)
    say = ProseField(MESSAGE_LENGTH, required=False)


class StyleForm(_ForARound):
    style = forms.ChoiceField(choices=[(style, style) for style in STYLES])


class LadderForm(_ForARound):
    """Takes each face's limit for doubting. Raises are worked out from the player's cup."""

    asks = forms.BooleanField(required=False)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        for face in FACES:
            limit = forms.IntegerField(min_value=0, max_value=MOST_DICE, required=False)
            self.fields[f"doubt_{face}"] = limit


class PlanForm(forms.Form):
    """Takes each face's limits for both doubting and raising."""

    def __init__(self, data: Any = None, *, total_dice: int = MOST_DICE, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["round"] = forms.IntegerField(min_value=1, widget=forms.HiddenInput)
        for face in FACES:
            faces = {"faces": face_name(face)}
            doubt, raise_ = _("Doubt %(faces)s above") % faces, _("Raise %(faces)s up to") % faces
            self.fields[f"doubt_{face}"] = _limit(doubt, range(total_dice + 1))
            self.fields[f"raise_{face}"] = _limit(raise_, range(1, total_dice + 1))
        self.fields["otherwise"] = forms.ChoiceField(
            label=_("Otherwise"), choices=[("ask", _("Ask me")), ("dudo", _("Call Dudo"))]
        )

    @property
    def rows(self) -> list[tuple[int, forms.BoundField, forms.BoundField]]:
        return [(face, self[f"doubt_{face}"], self[f"raise_{face}"]) for face in FACES]


def form_for(sent: Mapping[str, Any]) -> type[forms.Form]:
    return StyleForm if "style" in sent else PlanForm if "otherwise" in sent else LadderForm


def with_what_was_left_out(
    fields: dict[str, Any], sent: Mapping[str, Any], stored: Plan | None
) -> dict[str, Any]:
    """The box at the table has no line of talk and no opening, and must not lose those stored."""
    if stored is None or "say" in sent or "otherwise" in fields:
        return fields
    opening = stored.opening if stored.claim == fields["claim"] else None
    return fields | {
        "say": stored.say,
        "opening": fields["opening"] or (code_of(opening) if opening else ""),
    }


def planner_from(fields: dict[str, Any]) -> Planner:
    if "otherwise" in fields:
        return lambda _view: plan_from(fields)

    def planner(view: SeatView) -> Plan:
        if "style" in fields:
            plan = in_style(fields["style"], view, fields["claim"])
        else:
            plan = doubting_above(_limits(fields, "doubt"), view, asks=fields["asks"])
            plan = pushing(plan, view, fields["claim"])
        return replace(plan, opening=_opening(fields["opening"], plan, view), say=fields["say"])

    return planner


def _opening(chosen: str, plan: Plan, view: SeatView) -> Bid | None:
    """Whoever plans when they are to open wants the plan to open for them."""
    if view.position.bids or view.position.turn != view.seat:
        return None
    bid = move_from(chosen) if chosen else opening_for(plan, view)
    assert isinstance(bid, Bid)
    return bid


def plan_from(fields: dict[str, Any]) -> Plan:
    return Plan(_limits(fields, "doubt"), _limits(fields, "raise"), fields["otherwise"])


def _limit(label: str, quantities: range) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=[("", _("Never")), *((each, each) for each in quantities)],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.Select({"aria-label": label}),
    )


def _limits(fields: dict[str, Any], kind: str) -> dict[int, int]:
    chosen = {face: fields[f"{kind}_{face}"] for face in FACES}
    return {face: most for face, most in chosen.items() if most is not None}
