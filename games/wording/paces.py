"""A pace, and how long its games take, in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.values.paces import PACES, estimates
from games.wording.rules import duration


def pace_name(pace: str) -> str:
    return {
        "evening": _("An evening"),
        "two_weeks": _("About two weeks"),
        "classic": _("The long game"),
        "no_hurry": _("No hurry"),
    }[pace]


def describe_pace(name: str) -> tuple[str, str]:
    pace, seconds = PACES[name], estimates()[name]
    terms = {"dice": pace.dice, "time": duration(pace.turn_seconds)}
    lengths = {"two": _roughly(seconds["2"]), "six": _roughly(seconds["6"])}
    return (
        _("%(dice)d dice, %(time)s a turn.") % terms,
        _("%(two)s for two, %(six)s for six.") % lengths,
    )


def _roughly(seconds: int) -> str:
    if seconds < 2 * 3600:
        count = max(5, 5 * round(seconds / 300))
        return ngettext("%d minute", "%d minutes", count) % count
    count = round(seconds / 86400)
    return ngettext("%d day", "%d days", count) % count
