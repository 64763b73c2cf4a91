"""Chances in words."""

from django.utils.translation import gettext as _


def percent(chance: float) -> str:
    """Rounds to a whole number, but never to a certainty that is not one."""
    whole = round(chance * 100)
    number = "<1" if whole == 0 < chance else ">99" if whole == 100 and chance < 1 else whole
    return _("%(number)s%%") % {"number": number}
