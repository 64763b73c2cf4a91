from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from games.api.serializers.common import Output
from games.api.serializers.fields import Choice, Input, Integer, Prose
from games.engine import plans
from games.engine.moves import FACES, Bid
from games.engine.rules import MOST_DICE
from games.engine.state import SeatView
from games.engine.styles import STYLES, in_style
from games.values.talk import MESSAGE_LENGTH
from games.wording.plans import describe_plan

OTHERWISE = ("ask", "dudo")
_QUANTITY = {"type": "integer", "minimum": 0, "maximum": MOST_DICE}


@extend_schema_field(
    {"type": "object", "properties": dict.fromkeys(map(str, FACES), _QUANTITY)}, "ByFace"
)
class ByFace(s.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Any) -> dict[str, int]:
        return {str(face): most for face, most in sorted(value.items())}

    def to_internal_value(self, data: Any) -> dict[int, int]:
        if not isinstance(data, dict) or not data.keys() <= set(map(str, FACES)):
            raise s.ValidationError(_('Send an object with faces as keys, such as {"5": 8}.'))
        quantity = Integer(0, MOST_DICE)
        return {int(face): quantity.run_validation(most) for face, most in data.items()}


class Opening(Input):
    quantity = Integer(1, MOST_DICE)
    face = Integer(min(FACES), max(FACES))


class Plan(Output):
    doubt_above = ByFace()
    raise_up_to = ByFace()
    otherwise = s.ChoiceField(OTHERWISE)
    style = s.ChoiceField(list(STYLES), allow_null=True, help_text="If made in one.")  # type: ignore[assignment]
    claim = s.IntegerField(allow_null=True)
    opening = Opening(allow_null=True)
    say = s.CharField(allow_blank=True, help_text="Empty once it has been posted.")
    words = s.SerializerMethodField()

    def get_words(self, plan: plans.Plan) -> str:
        return " ".join(describe_plan(plan))


StyledPlans = type("StyledPlans", (Output,), {style: Plan() for style in STYLES})


class Deed(Output):
    seq = s.IntegerField()
    round = s.IntegerField()
    by = s.ChoiceField(["plan", "stand_in"])
    text = s.CharField(help_text="What was done and how it went, in your language.")


class Plans(Output):
    done = Deed(many=True, help_text="Moves made for you, from six rounds at most.")
    round = s.IntegerField(allow_null=True)
    plan = Plan(allow_null=True)
    suggested = Plan(allow_null=True, help_text="Null where hints are off.")
    styles = StyledPlans(allow_null=True, help_text="What each would be. Null where hints are off.")
    ladder = s.DictField(
        child=s.DictField(child=s.CharField()),
        allow_null=True,
        help_text="By face and quantity, your plan's answer: a bid such as `9x6`, `dudo` or `ask`.",
    )


class PlanRequest(Input):
    round = Integer(1, help_text="The round whose cup the plan was made for.")
    style = Choice(  # type: ignore[assignment]
        STYLES, required=False, help_text="Makes the plan for you. Send no limits with it."
    )
    doubt_above = ByFace(required=False, help_text="First: Dudo on a bid of more than this.")
    raise_up_to = ByFace(required=False, help_text="Then: the likeliest least raise within these.")
    otherwise = Choice(OTHERWISE, required=False)

    claim = Integer(
        min(FACES),
        max(FACES),
        required=False,
        allow_null=True,
        help_text="A face to raise on while within `raise_up_to`, whatever your cup holds.",
    )
    opening = Opening(required=False, allow_null=True, help_text="Bid if you are to open.")
    say = Prose(MESSAGE_LENGTH, required=False, allow_blank=True, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        number, style = attrs.pop("round"), attrs.pop("style", None)
        claim, opening, say = (attrs.pop(name, None) for name in ("claim", "opening", "say"))
        if style and attrs:
            raise s.ValidationError({"style": _("Send a style or limits of your own, not both.")})

        def planner(view: SeatView) -> plans.Plan:
            plan = in_style(style, view, claim) if style else plans.Plan(**attrs, claim=claim)
            return replace(plan, opening=Bid(**opening) if opening else None, say=say or "")

        return {"round_number": number, "plan": planner}
