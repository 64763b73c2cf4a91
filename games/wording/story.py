"""A game's events as sentences, for pages and for the text export."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.engine.events import Reveal
from games.engine.moves import ACE, Bid, Call, PlacedBid
from games.engine.stakes import call_is_right
from games.wording.bids import bid_in_words, call_name, dice_in_digits
from games.wording.rules import dice_amount, duration


def plainly(template: str, **parts: object) -> str:
    return template % parts


@dataclass(frozen=True, slots=True)
class Narrator:
    names: Sequence[str]
    wilds: bool
    fill: Callable[..., str] = plainly
    """Puts the parts into a sentence. Pages pass one that escapes them."""

    def line(self, kind: str, round_number: int | None, details: Mapping[str, Any]) -> str:
        """Empty for a reveal, which takes several, and for what happens before the start."""

        def about(template: str, seat: str = "seat", **parts: object) -> str:
            return self.fill(template, name=self.names[details[seat]], **parts)

        match kind:
            case "round_started" if details["palifico"]:
                text = _("Round %(round)s is palifico. %(name)s opens.")
                return about(text, "opener", round=round_number)
            case "round_started":
                return about(_("Round %(round)s. %(name)s opens."), "opener", round=round_number)
            case "bid":
                bid = bid_in_words(Bid(details["quantity"], details["face"]))
                return about("%(name)s: %(bid)s", bid=bid)
            case "resigned" if details["forfeit"]:
                return about(_("%(name)s ran out of time and forfeits."))
            case "resigned" if details["removed"]:
                return about(_("A moderator removed %(name)s."))
            case "extended":
                return about(
                    _("A moderator gave %(name)s %(time)s more."), time=duration(details["seconds"])
                )
            case "paused" if details["reason"] == "moderator":
                return _("A moderator has paused this game.")
            case "resigned":
                return about(_("%(name)s resigns."))
            case "eliminated":
                return about(_("%(name)s is out."))
            case "finished":
                return about(_("%(name)s wins the game."), "winner")
            case "cancelled" if details["by"] == "moderator":
                return _("A moderator cancelled this game.")
            case "cancelled" if details["by"] == "clock":
                return _("Nobody came back, so the game was closed.")
            case "away" if details["reason"] == "holiday":
                return about(_("%(name)s is on holiday."))
            case "away":
                return about(_("%(name)s is away. The stand-in has their seat."))
            case "returned" if round_number:
                return about(_("%(name)s is back."))
            case "paused" if details["reason"] == "asleep":
                return _("Everyone is away, so the game sleeps.")
            case "paused":
                return _("The game is paused.")
            case "resumed":
                return _("Play resumes.")
        return ""

    def heading(self, reveal: Reveal) -> str:
        if reveal.call is None:
            return _("The round is void")
        return self._about(reveal, _("%(caller)s calls %(call)s on %(bid)s"))

    def count(self, reveal: Reveal) -> str:
        """As in "3 fives + 1 ace = 4."."""
        if reveal.bid is None:
            return ""
        face = reveal.bid.face
        dice = [die for cup in reveal.cups for die in cup]
        faces = dice_in_digits(dice.count(face), face)
        aces = dice.count(ACE) if self.aces_wild(reveal) and face != ACE else 0
        return f"{faces} + {dice_in_digits(aces, ACE)} = {reveal.count}." if aces else f"{faces}."

    def verdict(self, reveal: Reveal) -> str:
        if reveal.call is None or reveal.bid is None:
            return _("Nobody else loses a die.")
        return self._about(reveal, _verdict(reveal, reveal.call, reveal.bid))

    def aces_wild(self, reveal: Reveal) -> bool:
        return self.wilds and not reveal.palifico

    def _about(self, reveal: Reveal, template: str) -> str:
        assert reveal.call is not None
        assert reveal.caller is not None
        assert reveal.bid is not None
        return self.fill(
            template,
            caller=self.names[reveal.caller],
            bidder=self.names[reveal.bid.seat],
            call=call_name(reveal.call),
            bid=bid_in_words(reveal.bid),
            dice=dice_amount(sum(abs(change.delta) for change in reveal.changes)),
        )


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
