"""A plan in plain words."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.engine.ladder import kind_of
from games.engine.moves import FACES, Bid, Move
from games.engine.plans import Plan
from games.wording.bids import bid_in_words, dice_in_digits, face_name


def describe_plan(plan: Plan) -> list[str]:
    opening = [_("Open with %s.") % bid_in_words(plan.opening)] if plan.opening else []
    claim = (
        [_("Push %s.") % face_name(plan.claim)]
        if plan.claim and plan.claim in plan.raise_up_to
        else []
    )
    return [*opening, *claim, *_limits_of(plan)]


def _limits_of(plan: Plan) -> list[str]:
    lines = []
    if plan.raise_up_to:
        lines.append(_("Raise up to %(limits)s.") % {"limits": _limits(plan.raise_up_to)})
    if len(plan.doubt_above) == len(FACES) and plan.doubt_above == plan.raise_up_to:
        lines.append(_("Doubt anything above that."))
    elif plan.doubt_above:
        lines.insert(0, _("Doubt more than %(limits)s.") % {"limits": _limits(plan.doubt_above)})
    if not lines:
        return [_("Doubt any bid.") if plan.otherwise == "dudo" else _("Always ask me.")]
    return [*lines, _("Otherwise doubt.") if plan.otherwise == "dudo" else _("Otherwise ask me.")]


def style_name(style: str) -> str:
    return {"careful": _("Careful"), "normal": _("Normal"), "bold": _("Bold")}[style]


def describe_rungs(face: int, answers: Mapping[int, Move | None]) -> str:
    """One face of a ladder, as in "Fives: raise on 3 to 8, doubt on 9 to 15."."""
    runs = []
    for kind, rungs in groupby(answers, key=lambda quantity: kind_of(answers[quantity])):
        low, *higher = rungs
        span = _("%(low)d to %(high)d") % {"low": low, "high": higher[-1]} if higher else low
        words = {"raise": _("raise on %s"), "ask": _("ask me on %s"), "doubt": _("doubt on %s")}
        runs.append(words[kind] % span)
    return f"{capfirst(face_name(face))}: {', '.join(runs)}."


def example(bid: Bid, answer: Move | None, *, stands: bool) -> str:
    """Returns a template in which `%(name)s`, the bidder's name, is still to be filled in."""
    if stands:
        cause = _("%(name)s said %(bid)s, so %(answer)s.")
    else:
        cause = _("If %(name)s says %(bid)s, %(answer)s.")
    if isinstance(answer, Bid):
        effect = _("you will say %(bid)s") % {"bid": bid_in_words(answer)}
    else:
        effect = _("you will call Dudo") if answer else _("you will be asked")
    return cause % {"name": "%(name)s", "bid": bid_in_words(bid), "answer": effect}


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
