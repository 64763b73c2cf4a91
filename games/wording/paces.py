"""A pace, and how long its games take, in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.rules import Rules
from games.values.clocks import Clock
from games.values.paces import DAY, Habit, estimate
from games.wording.rules import duration, preset_name

LONGEST_WAIT_AT_A_SITTING = 600


def pace_name(pace: str) -> str:
    return {
        "all_at_once": _("This week"),
        "evening": _("Now, together"),
        "classic": _("Last one with dice wins"),
        "one_week": _("One week, by plans"),
        "daily": _("A round a day"),
        "two_weeks": _("A day a turn"),
        "no_hurry": _("No hurry"),
    }[pace]


def pace_summary(pace: str) -> str:
    """One line, for each of the plain choices that the new-table page opens with."""
    return {
        "all_at_once": _("A few cups wait whenever you look, and nobody is knocked out."),
        "evening": _("A live game, with everyone at their phone."),
        "classic": _("The classic: a day for each turn. Twice as long or more without plans."),
    }.get(pace, "")


def terms_in_words(rules: Rules, clock: Clock, preset: str | None = None) -> str:
    if clock.round_seconds:
        timed = _("%(time)s a round") % {"time": duration(clock.round_seconds)}
    elif clock.turn_seconds:
        timed = _("%(time)s a turn") % {"time": duration(clock.turn_seconds)}
    else:
        timed = _("No clock").lower()
    held = ngettext("%(count)d die", "%(count)d dice", rules.dice) % {"count": rules.dice}
    game, stakes = [preset_name(preset)] if preset else [], [_("for matchsticks")]
    return ", ".join([*game, held, *(stakes if rules.rounds else []), timed]) + "."


def describe_length(rules: Rules, clock: Clock, players: int) -> list[str]:
    """How long the game should last, and what it asks of each player."""
    if (habit := Habit.at(clock)) is None:
        return [_("This game takes as long as its players do."), _("Look in whenever you like.")]
    length = _("About %(time)s with %(count)d players.")
    facts = {"time": length_of(rules, habit, players), "count": players}
    asks = _what_it_asks(rules, habit)
    if habit.kind in ("turn", "roomy") and not rules.at_once:
        asks += " " + _("Without plans, it takes twice as long or more.")
    return [length % facts, asks]


def _what_it_asks(rules: Rules, habit: Habit) -> str:
    if habit.looks_every <= LONGEST_WAIT_AT_A_SITTING:
        return _("It is played in one sitting, so stay by your phone.")
    if rules.at_once and habit.looks_every == DAY:
        return _("It asks for a look or two a day, to play the cups that wait for you.")
    if habit.looks_every == DAY:
        return _("It asks for one look a day, to move or to leave a plan.")
    if rules.at_once:
        words = _("It asks for one look every %(time)s, to play the cups that wait for you.")
    else:
        words = _("It asks for one look every %(time)s, to move or to leave a plan.")
    return words % {"time": duration(habit.looks_every)}


def length_of(rules: Rules, habit: Habit, players: int, *, games: int = 1) -> str:
    """Words an estimated length. One game is rounded first, so a total is an exact multiple."""
    seconds = _rounded(estimate(rules, habit, players))
    return duration(games * min(seconds, habit.at_most or seconds))


def _rounded(seconds: int) -> int:
    if seconds < 2 * 3600:
        return 300 * max(1, round(seconds / 300))
    return 3600 * round(seconds / 3600) if seconds < 1.5 * DAY else DAY * round(seconds / DAY)
