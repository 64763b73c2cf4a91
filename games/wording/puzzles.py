"""Why a puzzle's answer is best, and a result to share that does not give it away."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.coach import is_about_exactness
from games.bots.puzzles import Choice, Puzzle
from games.bots.replies import replies_to_raises
from games.engine.moves import Bid, Call
from games.engine.odds import chance_right, chance_true
from games.engine.state import SeatView
from games.wording.bids import bid_in_words
from games.wording.chances import percent
from games.wording.coaching import EVEN, WORTH_SAYING, move_in_words

BANKS_PRECISION = 0.001


def explanation(puzzle: Puzzle, yours: Choice) -> list[str]:
    best = puzzle.best
    rest = [choice for choice in puzzle.choices.values() if choice != best]
    other = max(rest, key=lambda choice: choice.winning) if yours == best else yours
    compared = _(
        "You go on to win %(best)s of games after %(move)s, and %(other)s after %(worse)s."
    )
    facts = {"best": percent(best.winning), "move": move_in_words(best.move)}
    facts |= {"other": percent(other.winning), "worse": move_in_words(other.move)}
    outcomes = (_outcome(puzzle.view, each) for each in (best, other))
    return [_reading(puzzle), *outcomes, compared % facts]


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
    if odds == 0:
        told = _("With your cup, their bid of %(bid)s is impossible.")
    elif odds == 1:
        told = _("Your cup alone makes their bid of %(bid)s true.")
    elif abs(read - odds) < WORTH_SAYING:
        told = _("From your cup, their bid of %(bid)s is %(odds)s likely to be true.")
    else:
        told = _(
            "From your cup alone, their bid of %(bid)s is %(odds)s likely to be true. "
            "From a strong player who has bid this way, it is true %(read)s of the time."
        )
    return told % {"bid": bid_in_words(standing), "odds": percent(odds), "read": _rate(read, odds)}


def _outcome(view: SeatView, choice: Choice) -> str:
    move, reply = choice.move, ""
    if isinstance(move, Bid):
        odds, reply = chance_true(view, move), _reply(view, move)
        if odds == 0:
            told = _("A bid of %(move)s is a pure bluff: with your cup it is impossible.")
        elif choice.right < EVEN:
            told = _("A bid of %(move)s is true only %(right)s of the time.")
        else:
            told = _("A bid of %(move)s is true %(right)s of the time.")
    else:
        odds = chance_right(view, move, view.position.bids[-1])
        if odds == 0:
            told = _("With your cup, saying %(move)s cannot be right.")
        elif is_about_exactness(move):
            told = _("Saying %(move)s needs the exact count, and is right %(right)s of the time.")
        else:
            told = _("Saying %(move)s is right %(right)s of the time.")
    facts = {"move": move_in_words(move), "right": _rate(choice.right, odds)}
    return f"{told % facts} {reply}".strip()


def _reply(view: SeatView, bid: Bid) -> str:
    if (reply := replies_to_raises(view).get(bid)) is None:
        return ""
    dudo, calza = reply[Call.DUDO], reply[Call.CALZA]
    told = _(
        "In their seat, the expert bot answers it with Dudo %(dudo)s of the time, "
        "and with Calza %(calza)s."
    ) % {"dudo": percent(dudo), "calza": percent(calza)}
    if calza <= dudo:
        return told
    harmless = _("Their Calza never costs you a die, and costs them one unless the bid is exact.")
    return f"{told} {harmless}"


def _rate(stored: float, odds: float) -> str:
    """Stored chances are rounded, so 0% and 100% are shown only if the cup's own odds agree."""
    if 0 < odds < 1:
        stored = min(max(stored, BANKS_PRECISION), 1 - BANKS_PRECISION)
    return percent(stored)
