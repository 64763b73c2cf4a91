"""A plan in plain words."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.engine.moves import FACES
from games.engine.plans import Plan
from games.wording.bids import dice_in_digits, face_name


def describe_plan(plan: Plan) -> list[str]:
    lines = []
    if plan.raise_up_to:
        lines.append(_("Raise up to %(limits)s.") % {"limits": _limits(plan.raise_up_to)})
    if plan.doubt_above and plan.doubt_above == plan.raise_up_to:
        lines.append(_("Doubt anything above that."))
    elif plan.doubt_above:
        lines.insert(0, _("Doubt more than %(limits)s.") % {"limits": _limits(plan.doubt_above)})
    if not lines:
        return [_("Doubt any bid.") if plan.otherwise == "dudo" else _("Always ask me.")]
    return [*lines, _("Otherwise doubt.") if plan.otherwise == "dudo" else _("Otherwise ask me.")]


def _limits(by_face: Mapping[int, int]) -> str:
    """As in "9 fives, 8 threes or sixes, 4 aces"."""
    groups = defaultdict(list)
    for face, most in sorted(by_face.items()):
        groups[most].append(face)
    commonest = max(groups, key=lambda most: len(groups[most]))
    rest = []
    if len(by_face) == len(FACES) and len(groups[commonest]) > 2:
        del groups[commonest]
        words = _("%(count)d of any other face") if groups else _("%(count)d of any face")
        rest.append(words % {"count": commonest})
    named = []
    for most, (first, *others) in sorted(groups.items(), reverse=True):
        names = [dice_in_digits(most, first), *(face_name(face, most) for face in others)]
        named.append(_(" or ").join(names))
    return ", ".join(named + rest)
