"""A game's events as sentences, for pages and for the text export."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import assert_never

from django.utils.translation import gettext as _

from games.engine.events import (
    BidPlaced,
    Eliminated,
    Finished,
    Resigned,
    Reveal,
    RoundStarted,
    RoundVoided,
)
from games.engine.moves import ACE, Bid, Call, Claim, PlacedBid, claim_of
from games.engine.stakes import call_is_right
from games.values.clocks import Pause
from games.values.events import (
    Cancelled,
    Extended,
    HostChanged,
    Joined,
    Left,
    Paused,
    Removed,
    Resumed,
    Returned,
    SeatPassed,
    SeatsOrdered,
    SettingsChanged,
    StoryEvent,
    WentAway,
)
from games.values.presence import Absence
from games.wording.bids import bid_in_words, call_name, dice_in_digits
from games.wording.rules import dice_amount, duration, matchstick_amount


def plainly(template: str, **parts: object) -> str:
    return template % parts


@dataclass(frozen=True, slots=True)
class Narrator:
    names: Sequence[str]
    wilds: bool
    fill: Callable[..., str] = plainly
    """Puts the parts into a sentence. Pages pass one that escapes them."""

    def sentence(self, event: StoryEvent) -> str:
        """Returns "" for a reveal, which takes several sentences, and for waiting-room events."""

        def about(seat: int, template: str, **parts: object) -> str:
            return self.fill(template, name=self.names[seat], **parts)

        match event:
            case RoundStarted() if event.palifico:
                text = _("Round %(round)s is palifico. %(name)s opens.")
                return about(event.opener, text, round=event.round)
            case RoundStarted():
                return about(event.opener, _("Round %(round)s. %(name)s opens."), round=event.round)
            case BidPlaced():
                bid = bid_in_words(Bid(event.quantity, event.face))
                return about(event.seat, "%(name)s: %(bid)s", bid=bid)
            case Resigned() if event.forfeit:
                return about(event.seat, _("%(name)s ran out of time and forfeits."))
            case Resigned() if event.removed:
                return about(event.seat, _("A moderator removed %(name)s."))
            case Resigned():
                return about(event.seat, _("%(name)s resigns."))
            case RoundVoided():
                return _("The server has gone back to a backup. Anything played after it is lost.")
            case Eliminated():
                return about(event.seat, _("%(name)s is out."))
            case Finished() if event.winner is not None:
                return about(event.winner, _("%(name)s wins the game."))
            case Finished():
                return _("The game is over, with no outright winner.")
            case Extended() if event.bell:
                text = _("A moderator put the bell back by %(time)s.")
                return self.fill(text, time=duration(event.seconds))
            case Extended():
                text = _("A moderator gave %(name)s %(time)s more.")
                return about(event.seat, text, time=duration(event.seconds))
            case WentAway() if event.reason == Absence.HOLIDAY:
                return about(event.seat, _("%(name)s is on holiday."))
            case WentAway():
                return about(event.seat, _("%(name)s is away. The stand-in has their seat."))
            case Returned():
                return about(event.seat, _("%(name)s is back.")) if event.round else ""
            case Paused() if event.reason == Pause.MODERATOR:
                return _("A moderator has paused this game.")
            case Paused() if event.reason == Pause.ASLEEP:
                return _("Everyone is away, so the game sleeps.")
            case Paused():
                return _("The game is paused.")
            case Resumed():
                return _("Play resumes.")
            case Cancelled() if event.by == "moderator":
                return _("A moderator cancelled this game.")
            case Cancelled() if event.by == "clock" and event.round is None:
                return _("Nobody came, so the table was closed.")
            case Cancelled() if event.by == "clock":
                return _("Nobody came back, so the game was closed.")
            case SeatPassed():
                return about(event.seat, _("A seat has changed hands, and is now %(name)s's."))
            case Reveal() | Cancelled():
                return ""
            case Joined() | Left() | Removed() | HostChanged() | SeatsOrdered() | SettingsChanged():
                return ""
            case _:
                assert_never(event)

    def in_full(self, event: StoryEvent) -> str:
        """Words any event. Waiting-room events name nobody, because seats there can change."""
        if isinstance(event, Reveal):
            parts = f"{self.heading(event)}.", self.count(event), self.verdict(event)
            return " ".join(filter(None, parts))
        before_the_start = {
            Joined: _("A player sat down."),
            Left: _("A player left."),
            Removed: _("A seat was freed."),
            HostChanged: _("The table has a new host."),
            SeatsOrdered: _("The seats are in a new order."),
            SettingsChanged: _("The host changed the table's settings."),
            Returned: _("A player joined the rematch."),
            Cancelled: _("This game was cancelled."),
        }
        has_started = event.round is not None or isinstance(event, Cancelled)
        return (has_started and self.sentence(event)) or before_the_start.get(
            type(event), _("A seat changed hands.")
        )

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
        if reveal.follows_a_restore:
            return _("The server was restored, so the dice are dealt afresh. Nobody loses by it.")
        if reveal.call is None or reveal.bid is None:
            return _("Nobody else loses a die.")
        if reveal.stand_in_lost:
            return self._about(reveal, _verdict_on_the_stand_in(reveal))
        return self._about(reveal, _verdict(reveal, reveal.call, reveal.bid))

    def matchsticks(self, taken: Sequence[int], seats: Iterable[int]) -> str:
        listed = ", ".join(f"{self.names[seat]} {taken[seat]}" for seat in seats)
        return _("Matchsticks: %(score)s.") % {"score": listed}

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
            sticks=matchstick_amount(sum(abs(change.delta) for change in reveal.matchsticks)),
        )


def _verdict(reveal: Reveal, call: Call, bid: PlacedBid) -> str:
    right = call_is_right(call, bid, reveal.count or 0)
    if reveal.matchsticks:
        return _verdict_in_matchsticks(call, right=right)
    match call:
        case Call.DUDO | Call.PIKA if right:
            return _("%(bidder)s bid too high and loses %(dice)s.")
        case Call.DUDO if len(reveal.changes) > 1:
            return _("The bid was exact, so everyone but %(bidder)s loses a die.")
        case Call.DUDO | Call.PIKA:
            return _("%(caller)s doubted and loses %(dice)s.")
        case Call.CALZA if not right:
            return _("%(caller)s missed and loses %(dice)s.")
        case Call.CALZA if reveal.changes:
            return _("%(caller)s was exactly right and wins back a die.")
        case Call.CALZA:
            return _("%(caller)s was exactly right, and has no die to win back.")
        case _:
            assert_never(call)


def _verdict_on_the_stand_in(reveal: Reveal) -> str:
    """The seat pays for the move, but its player is not blamed for it."""
    if reveal.loser == reveal.caller:
        if reveal.matchsticks:
            return _("The stand-in was wrong, so %(caller)s takes %(sticks)s.")
        return _("The stand-in was wrong, so %(caller)s loses %(dice)s.")
    if reveal.matchsticks:
        return _("The stand-in bid too high, so %(bidder)s takes %(sticks)s.")
    return _("The stand-in bid too high, so %(bidder)s loses %(dice)s.")


def _verdict_in_matchsticks(call: Call, *, right: bool) -> str:
    match claim_of(call):
        case Claim.TOO_HIGH if right:
            return _("%(bidder)s bid too high and takes %(sticks)s.")
        case Claim.TOO_HIGH:
            return _("%(caller)s doubted and takes %(sticks)s.")
        case Claim.EXACT if right:
            return _("%(caller)s was exactly right and hands back a matchstick.")
        case Claim.EXACT:
            return _("%(caller)s missed and takes %(sticks)s.")
