"""A holiday in plain words."""

from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.values.presence import HolidayEffect


def describe_effect(effect: HolidayEffect) -> str:
    match effect:
        case HolidayEffect.FORFEIT:
            return _("Its clock runs on. Miss one turn and you forfeit.")
        case HolidayEffect.FORFEIT_IF_STARTED:
            return _("Not started. If it starts, its clock runs, and one missed turn forfeits.")
        case HolidayEffect.SEASON:
            return _("The stand-in plays for you, since a season waits for nobody.")
        case HolidayEffect.STAND_IN:
            return _("The stand-in plays for you. If only two people are left, it pauses.")
        case HolidayEffect.WAIT_ENDS:
            return _("Your wait for somebody to play ends, so that no stranger is kept waiting.")
        case HolidayEffect.PAUSES:
            return _("It pauses, and keeps the time that is left.")
        case HolidayEffect.NOT_STARTED:
            return _(
                "Not started. With two people it will pause, and with more the stand-in plays."
            )
        case HolidayEffect.WAITS:
            return _("Nothing changes. It has no clock and no other person, so it waits for you.")
        case HolidayEffect.OUT:
            return _("Nothing changes. You have no more moves to make here.")
        case _:
            assert_never(effect)


def longest_holiday(days: int, *, is_on: bool, from_now: bool) -> str:
    if not is_on:
        words = ngettext(
            "You have %(count)d day of holiday left.",
            "You have %(count)d days of holiday left.",
            days,
        )
    elif from_now:
        words = ngettext(
            "This holiday can last %(count)d more day at most.",
            "This holiday can last %(count)d more days at most.",
            days,
        )
    else:
        words = ngettext(
            "This holiday can last %(count)d day in all.",
            "This holiday can last %(count)d days in all.",
            days,
        )
    return words % {"count": days}
