"""A pace, and how long its games take, in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.rules import Rules
from games.values.paces import DAY, Habit, estimate
from games.wording.rules import duration, preset_name

LONGEST_WAIT_AT_A_SITTING = 600


def pace_name(pace: str) -> str:
    return {
        "evening": _("An evening"),
        "one_week": _("One week"),
        "daily": _("A round a day"),
        "two_weeks": _("A day a turn"),
        "classic": _("The long game"),
        "no_hurry": _("No hurry"),
    }[pace]


def terms_in_words(
    dice: int, turn_seconds: int | None, round_seconds: int | None, preset: str | None = None
) -> str:
    if round_seconds:
        clock = _("%(time)s a round") % {"time": duration(round_seconds)}
    elif turn_seconds:
        clock = _("%(time)s a turn") % {"time": duration(turn_seconds)}
    else:
        clock = _("No clock").lower()
    held = ngettext("%(count)d die", "%(count)d dice", dice) % {"count": dice}
    return ", ".join([*([preset_name(preset)] if preset else []), held, clock]) + "."


def describe_length(
    rules: Rules, turn_seconds: int | None, round_seconds: int | None, players: int
) -> list[str]:
    """How long the game should last, and what it asks of each player."""
    if (habit := Habit.at(turn_seconds, round_seconds)) is None:
        return [_("This game takes as long as its players do."), _("Look in whenever you like.")]
    length = _("About %(time)s with %(count)d players.")
    facts = {"time": length_of(rules, habit, players), "count": players}
    return [length % facts, _what_it_asks(habit)]


def _what_it_asks(habit: Habit) -> str:
    if habit.looks_every <= LONGEST_WAIT_AT_A_SITTING:
        return _("It is played in one sitting, so stay by your phone.")
    if habit.looks_every == DAY:
        return _("It asks for one look a day, to move or to leave a plan.")
    words = _("It asks for one look every %(time)s, to move or to leave a plan.")
    return words % {"time": duration(habit.looks_every)}


def length_of(rules: Rules, habit: Habit, players: int, *, games: int = 1) -> str:
    """Words an estimated length. One game is rounded first, so a total is an exact multiple."""
    return duration(games * _rounded(estimate(rules, habit, players)))


def _rounded(seconds: int) -> int:
    if seconds < 2 * 3600:
        return 300 * max(1, round(seconds / 300))
    return 3600 * round(seconds / 3600) if seconds < 1.5 * DAY else DAY * round(seconds / DAY)
