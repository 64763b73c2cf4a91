"""Why a puzzle's answer is best, and a result to share that does not give it away."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.coach import is_about_exactness
from games.bots.puzzles import Choice, Puzzle
from games.engine.moves import Bid, Call
from games.engine.odds import chance_true
from games.wording.bids import bid_in_words
from games.wording.chances import percent
from games.wording.coaching import EVEN, WORTH_SAYING, move_in_words


def explanation(puzzle: Puzzle, yours: Choice) -> list[str]:
    best = puzzle.best
    rest = [choice for choice in puzzle.choices.values() if choice != best]
    other = max(rest, key=lambda choice: choice.winning) if yours == best else yours
    compared = _(
        "You go on to win %(best)s of games after %(move)s, and %(other)s after %(worse)s."
    )
    facts = {"best": percent(best.winning), "move": move_in_words(best.move)}
    facts |= {"other": percent(other.winning), "worse": move_in_words(other.move)}
    return [_reading(puzzle), _outcome(best), _outcome(other), compared % facts]


def result(number: int, is_best: bool, streak: int) -> str:
    if is_best:
        told = _("Dudo puzzle %(number)d: ✅ I found the best move.")
    else:
        told = _("Dudo puzzle %(number)d: ❌ It fooled me.")
    run = f"🔥 {days_in_a_row(streak)}" if streak > 1 else ""
    return " ".join(filter(None, [told % {"number": number}, run, _("Can you solve it?")]))


def days_in_a_row(streak: int) -> str:
    return ngettext("%(count)d day in a row.", "%(count)d days in a row.", streak) % {
        "count": streak
    }


def _reading(puzzle: Puzzle) -> str:
    standing = puzzle.view.position.bids[-1]
    odds, read = chance_true(puzzle.view, standing), 1 - puzzle.choices[Call.DUDO.value].right
    if abs(read - odds) < WORTH_SAYING:
        told = _("From your cup, their bid of %(bid)s is %(odds)s likely to be true.")
    else:
        told = _(
            "From your cup alone, their bid of %(bid)s is %(odds)s likely to be true. "
            "From a strong player who has bid this way, it is true %(read)s of the time."
        )
    return told % {"bid": bid_in_words(standing), "odds": percent(odds), "read": percent(read)}


def _outcome(choice: Choice) -> str:
    if is_about_exactness(choice.move):
        told = _("Saying %(move)s needs the exact count, and is right %(right)s of the time.")
    elif not isinstance(choice.move, Bid):
        told = _("Saying %(move)s is right %(right)s of the time.")
    elif choice.right < EVEN and (choice.called or 0) < EVEN:
        told = _(
            "A bid of %(move)s is a bluff, true %(right)s of the time, "
            "and they call on it only %(called)s of the time."
        )
    else:
        told = _(
            "A bid of %(move)s is true %(right)s of the time, "
            "and they call on it %(called)s of the time."
        )
    chances = {"right": percent(choice.right), "called": percent(choice.called or 0)}
    return told % (chances | {"move": move_in_words(choice.move)})
