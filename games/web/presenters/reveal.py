"""The lifted cups as a card: every die, the count, and who paid."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.events import Reveal
from games.engine.moves import ACE, Call, PlacedBid, counts_as
from games.engine.stakes import call_is_right
from games.projections.events import EventView
from games.projections.game import GameView
from games.web import markup
from games.wording.bids import bid_in_words, call_name, dice_in_digits
from games.wording.rules import dice_amount


@dataclass(frozen=True, slots=True)
class LiftedCup:
    name: str
    dice: list[str]


@dataclass(frozen=True, slots=True)
class RevealCard:
    round: int
    heading: str
    stand_in: bool
    cups: list[LiftedCup]
    verdict: str
    tally: str = ""


def reveal_card(game: GameView, event: EventView) -> RevealCard:
    reveal = Reveal.from_details(event.round or 0, event.details)
    wild = game.rules.wilds and not reveal.palifico
    bid = reveal.bid

    def style(die: int) -> str:
        if bid is None:
            return ""
        return "hit" if counts_as(die, bid.face, aces_wild=wild) else "miss"

    cups = [
        LiftedCup(seat.name, [markup.die(die, style(die)) for die in cup])
        for seat, cup in zip(game.seats, reveal.cups, strict=True)
        if cup
    ]
    if bid is None or reveal.call is None or reveal.caller is None:
        verdict = _("Nobody else loses a die.")
        return RevealCard(reveal.round, _("The round is void"), False, cups, verdict)
    facts = {
        "caller": markup.name(game.seats[reveal.caller].name),
        "bidder": markup.name(game.seats[bid.seat].name),
        "call": call_name(reveal.call),
        "bid": bid_in_words(bid),
        "dice": dice_amount(sum(abs(change.delta) for change in reveal.changes)),
    }
    return RevealCard(
        round=reveal.round,
        heading=markup.sentence(_("%(caller)s calls %(call)s on %(bid)s"), **facts),
        stand_in=event.details["stand_in"],
        cups=cups,
        tally=_tally(reveal, bid, wild=wild),
        verdict=markup.sentence(_verdict(reveal, reveal.call, bid), **facts),
    )


def _tally(reveal: Reveal, bid: PlacedBid, *, wild: bool) -> str:
    dice = [die for cup in reveal.cups for die in cup]
    faces = dice_in_digits(dice.count(bid.face), bid.face)
    aces = dice.count(ACE) if wild and bid.face != ACE else 0
    return f"{faces} + {dice_in_digits(aces, ACE)} = {reveal.count}." if aces else f"{faces}."


def _verdict(reveal: Reveal, call: Call, bid: PlacedBid) -> str:
    right = call_is_right(call, bid, reveal.count or 0)
    if call is not Call.CALZA:
        if right:
            return _("%(bidder)s bid too high and loses %(dice)s.")
        return _("%(caller)s doubted and loses %(dice)s.")
    if not right:
        return _("%(caller)s missed and loses %(dice)s.")
    if reveal.changes:
        return _("%(caller)s was exactly right and wins back a die.")
    return _("%(caller)s was exactly right, and has no die to win back.")
