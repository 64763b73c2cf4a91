"""What each call would claim, and what is at stake."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.moves import Call, Claim, claim_of
from games.engine.stakes import goes_by_the_gap, stake
from games.engine.state import Position
from games.projections.game import GameView
from games.web import markup
from games.wording.bids import call_name
from games.wording.rules import dice_amount, matchstick_amount


@dataclass(frozen=True, slots=True)
class Challenge:
    call: Call
    name: str
    claim: str
    if_right: str
    if_wrong: str
    turns_on_exactness: bool = False


def challenge(game: GameView, position: Position, seat: int, call: Call) -> Challenge:
    bid = position.bids[-1]
    won, lost = (stake(position, seat, call, right=right) for right in (True, False))
    facts = {
        "count": bid.quantity,
        "bidder": markup.short_name(game.seats[bid.seat].name),
        "won": dice_amount(abs(won.delta)),
        "lost": dice_amount(-lost.delta),
    }
    match call:
        case _ if position.rules.rounds:
            facts |= {
                "won": matchstick_amount(abs(won.delta)),
                "lost": matchstick_amount(-lost.delta),
            }
            claim, if_right, if_wrong = _for_matchsticks(call, bid.quantity)
        case Call.CALZA:
            claim = _("You say the bid is exactly right.")
            if won.delta:
                if_right = _("If the count is exactly %(count)s, you win back a die.")
            else:
                if_right = _(
                    "If the count is exactly %(count)s, you lose nothing, and gain nothing."
                )
            if_wrong = _("Otherwise you lose %(lost)s.")
        case Call.DUDO if goes_by_the_gap(position, call):
            claim = _("You say the bid is too high.")
            if_right = _("Under %(count)s: %(bidder)s loses a die for each one short.")
            if_wrong = _(
                "Over: you lose a die for each one extra. "
                "Exactly %(count)s: everyone but %(bidder)s loses a die."
            )
        case Call.DUDO | Call.PIKA:
            claim = _("You say the bid is too high.")
            if_right = ngettext(
                "If there is not even %(count)s, %(bidder)s loses %(won)s.",
                "If there are fewer than %(count)s, %(bidder)s loses %(won)s.",
                bid.quantity,
            )
            if_wrong = ngettext(
                "If there is %(count)s or more, you lose %(lost)s.",
                "If there are %(count)s or more, you lose %(lost)s.",
                bid.quantity,
            )
    return Challenge(
        call,
        call_name(call),
        claim,
        markup.sentence(if_right, **facts),
        markup.sentence(if_wrong, **facts),
        turns_on_exactness=claim_of(call) is Claim.EXACT or goes_by_the_gap(position, call),
    )


def _for_matchsticks(call: Call, quantity: int) -> tuple[str, str, str]:
    match claim_of(call):
        case Claim.EXACT:
            return (
                _("You say the bid is exactly right."),
                _("If the count is exactly %(count)s, you hand back a matchstick."),
                _("Otherwise you take %(lost)s."),
            )
        case Claim.TOO_HIGH:
            if_right = ngettext(
                "If there is not even %(count)s, %(bidder)s takes %(won)s.",
                "If there are fewer than %(count)s, %(bidder)s takes %(won)s.",
                quantity,
            )
            return _("You say the bid is too high."), if_right, _("Otherwise you take %(lost)s.")
