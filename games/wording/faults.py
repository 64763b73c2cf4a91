"""Why the engine said no, and what would be right."""

import json

from django.utils.translation import gettext as _

from games.engine.legal import Fault, least_quantity
from games.engine.moves import Bid, Move
from games.engine.rules import OPTIONS, InvalidRulesError
from games.engine.state import Position
from games.wording.bids import call_name, dice_in_digits, face_name


def explain_illegal_move(fault: Fault, position: Position, move: Move) -> str:
    if isinstance(move, Bid):
        return _explain_bid(fault, position, move)
    return {
        Fault.NO_STANDING_BID: _("There is no bid to call yet. Open with a bid."),
        Fault.CALL_OFF: _("This table plays without %(call)s.") % {"call": call_name(move)},
        Fault.NO_CALZA_IN_PALIFICO: _("At this table there is no Calza in a palifico round."),
        Fault.NO_CALZA_HEADS_UP: _("At this table there is no Calza with two players left."),
    }[fault]


def _explain_bid(fault: Fault, position: Position, bid: Bid) -> str:
    standing = position.standing_bid
    if fault is Fault.NO_SUCH_FACE:
        return _("A face is a number from 1 to 6.")
    if fault is Fault.NO_OPENING_ON_ACES:
        return _("At this table a round cannot open on aces. Choose a face from 2 to 6.")
    if fault is Fault.TOO_MANY:
        return _("There are only %(count)d dice on the table.") % {"count": position.total_dice}
    if standing is None:
        least = least_quantity(position, bid.face)
        if least == 1:
            return _("A bid starts at one die.")
        opening = _("At this table a round opens on at least %(bid)s.")
        return opening % {"bid": dice_in_digits(least, bid.face)}
    if fault is Fault.FACE_LOCKED:
        locked = face_name(standing.face)
        return _("In this palifico round every bid is on %(faces)s.") % {"faces": locked}
    facts = {
        "bid": dice_in_digits(standing.quantity, standing.face),
        "faces": face_name(bid.face),
        "least": least_quantity(position, bid.face),
    }
    if least_quantity(position, bid.face) > position.total_dice:
        return _("After %(bid)s, %(faces)s start at %(least)d, more than the table holds.") % facts
    return _("After %(bid)s, %(faces)s start at %(least)d.") % facts


def explain_invalid_rules(error: InvalidRulesError) -> str:
    if error.reason == "unknown":
        return _("There is no such option. The options are: %s.") % ", ".join(OPTIONS)
    if error.reason == "value":
        return _("Choose one of: %s.") % ", ".join(map(json.dumps, OPTIONS[error.option]))
    if error.option == "ace_bids":
        return _("Bids on aces can be halved only when aces are wild.")
    if error.option == "rounds":
        return _(
            "A game for matchsticks cannot lose by the gap, "
            "and has palifico either never or in every round."
        )
    if error.option == "at_once":
        return _("Only a game for matchsticks can be dealt at once. Give it a number of rounds.")
    if error.option == "loss":
        return _(
            "Losing by the gap needs Dudo's penalties at one die, no Pika, "
            "and palifico either never or in every round."
        )
    return _("With Pika on, a wrong Dudo must cost two dice.")
