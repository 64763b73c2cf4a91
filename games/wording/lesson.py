"""What the guided round says, a sentence at a time."""

from django.utils.translation import gettext as _

from games.bots.lesson import BEST_FACE, LEARNER, TEACHER_NAME, Lesson
from games.engine.events import Reveal
from games.engine.legal import legal_moves
from games.engine.moves import ACE, Bid
from games.engine.odds import chance_true
from games.wording.bids import bid_in_words, dice_in_digits
from games.wording.chances import percent


def sentences(lesson: Lesson) -> list[str]:
    facts = {"bot": TEACHER_NAME}
    if lesson.reveal:
        lines = [*_at_the_reveal(lesson.reveal), *_beyond_this_round()]
        bid, count = lesson.bids[-1], lesson.reveal.count or 0
        facts |= {"bid": bid_in_words(bid), "found": dice_in_digits(count, bid.face)}
        facts |= {
            "aces": bid_in_words(Bid(legal_moves(lesson.view.position).least[ACE], ACE)),
            "exact": bid_in_words(Bid(count, bid.face)),
        }
    elif lesson.bids:
        bid = lesson.bids[-1]
        lines = [
            _("%(bot)s raises to %(bid)s: a raise has more dice, or as many of a higher face."),
            _("You hold %(held)s of that face, so from your cup it is %(chance)s likely."),
            _("Raise again, or call Dudo if you think that it is too high."),
        ]
        facts |= {
            "bid": bid_in_words(bid),
            "held": str(lesson.view.held(bid.face)),
            "chance": percent(chance_true(lesson.view, bid)),
        }
    else:
        lines = [
            _("This is your cup, and %(bot)s has five dice that you cannot see."),
            _("A bid says that both cups together hold at least so many of one face."),
            _("Ones are aces and count as any face, so you alone hold %(held)s."),
            _("You open: choose a bid."),
        ]
        facts["held"] = bid_in_words(Bid(lesson.view.held(BEST_FACE), BEST_FACE))
    return [line % facts for line in lines]


def _at_the_reveal(reveal: Reveal) -> list[str]:
    i_called, i_lost = reveal.caller == LEARNER, reveal.changes[0].seat == LEARNER
    if i_called:
        called = _("You call Dudo on %(bid)s, and the cups are lifted.")
        settled = (
            _("With the aces there are %(found)s, so the bid was true and you lose a die.")
            if i_lost
            else _("With the aces there are only %(found)s, so %(bot)s loses a die.")
        )
    else:
        called = _("%(bot)s calls Dudo on %(bid)s, and the cups are lifted.")
        settled = (
            _("With the aces there are only %(found)s, so you lose a die.")
            if i_lost
            else _(
                "With the aces there are %(found)s, so the bid was true and %(bot)s loses a die."
            )
        )
    return [called, settled, _("Then everyone rolls again, and the last player with dice wins.")]


def _beyond_this_round() -> list[str]:
    return [
        _(
            "Most tables have three more rules. To bid aces, halve and round up: %(aces)s would "
            "raise %(bid)s. To leave aces, double and add one."
        ),
        _(
            "Instead of Dudo you can call Calza: the bid is exact, as %(exact)s would be here. "
            "If so you win back a lost die, and if not you lose one."
        ),
        _(
            "When a player drops to one die, the next round is palifico: aces are not wild, "
            "and the first bid locks the face."
        ),
    ]
