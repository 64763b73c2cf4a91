"""A finished game, summed up: the places, the dice over the rounds, and a few true facts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.events import BidPlaced, Reveal
from games.engine.moves import Bid, Claim, claim_of, counts_as
from games.engine.stakes import call_is_right
from games.projections.events import events_after, of_kind
from games.projections.game import GameView
from games.projections.profiles import RatingChange, rating_changes
from games.projections.seats import PublicSeat
from games.wording.bids import bid_in_words

MOST_FACTS = 3
Counted = list[tuple[BidPlaced, int]]


@dataclass(frozen=True, slots=True)
class Fact:
    kind: str
    seat: PublicSeat
    sentence: str
    """A template in which `%(name)s` is still to be filled in."""

    @property
    def text(self) -> str:
        return self.sentence % {"name": self.seat.name}


@dataclass(frozen=True, slots=True)
class Finale:
    places: list[PublicSeat]
    """Best first."""
    dice: list[list[int]]
    """Each seat's dice at each deal, and then at the end."""
    matchsticks: list[list[int]]
    """Each seat's matchsticks at the start and after each call. Empty in a game for dice."""
    facts: list[Fact]
    ratings: list[RatingChange]

    @property
    def rounds(self) -> int:
        return len(self.matchsticks or self.dice) - 1


def finale(game: GameView) -> Finale | None:
    if not game.is_finished:
        return None
    events = events_after(game.id, limit=game.last_seq)
    reveals, bids = of_kind(Reveal, events), of_kind(BidPlaced, events)
    dice = [[len(cup) for cup in reveal.cups] for reveal in reveals]
    counted = list(_counted(game, bids, reveals))
    facts = [
        *_boldest_bluff(game, bids, counted),
        *_sharpest_doubter(game, reveals),
        *_the_winners_way(game, dice),
        *_highest_true_bid(game, counted),
    ]
    return Finale(
        places=sorted(game.seats, key=lambda seat: seat.place or 0),
        dice=[*dice, [seat.dice_count for seat in game.seats]],
        matchsticks=matchsticks_by_reveal(reveals, len(game.seats)) if game.rules.rounds else [],
        facts=facts[:MOST_FACTS],
        ratings=rating_changes(game.id) if game.rated else [],
    )


def matchsticks_by_reveal(reveals: Sequence[Reveal], players: int) -> list[list[int]]:
    rows = [[0] * players]
    for change in (change for reveal in reveals for change in reveal.matchsticks):
        rows.append(rows[-1].copy())
        rows[-1][change.seat] += change.delta
    return rows


def _counted(
    game: GameView, bids: Sequence[BidPlaced], reveals: Sequence[Reveal]
) -> Iterator[tuple[BidPlaced, int]]:
    """Pairs each bid with the true count of its face. Unlifted and stand-in's bids are left out."""
    lifted = {reveal.round: reveal for reveal in reveals}
    for bid in bids:
        if not bid.stand_in and bid.round in lifted:
            reveal = lifted[bid.round]
            wild = game.rules.wilds and not reveal.palifico
            table = (die for cup in reveal.cups for die in cup)
            yield bid, sum(counts_as(die, bid.face, aces_wild=wild) for die in table)


def _boldest_bluff(game: GameView, bids: Sequence[BidPlaced], counted: Counted) -> Iterator[Fact]:
    raised = set(bids) - set({bid.round: bid for bid in bids}.values())
    stood = [(bid, count) for bid, count in counted if bid in raised and count < bid.quantity]
    if stood:
        bid, count = max(stood, key=lambda each: each[0].quantity - each[1])
        words = _(
            "Boldest bluff that stood: %(name)s said %(bid)s in round %(round)d, "
            "with %(count)d on the table."
        )
        yield _fact("bluff", game.seats[bid.seat], words, **_about(bid), count=count)


def _sharpest_doubter(game: GameView, reveals: Sequence[Reveal]) -> Iterator[Fact]:
    made: Counter[int] = Counter()
    right: Counter[int] = Counter()
    for each in reveals:
        if each.call and each.bid and each.caller is not None and not each.stand_in:
            is_doubt = claim_of(each.call) is Claim.TOO_HIGH
            made[each.caller] += is_doubt
            right[each.caller] += is_doubt and call_is_right(each.call, each.bid, each.count or 0)
    best = max(right, key=lambda seat: (right[seat], -made[seat]), default=None)
    if best is not None and right[best] > 1:
        words = _("%(name)s was right in %(right)d of %(made)d doubts.")
        yield _fact("doubts", game.seats[best], words, right=right[best], made=made[best])


def _the_winners_way(game: GameView, dice: Sequence[Sequence[int]]) -> Iterator[Fact]:
    if game.winner is None or game.rules.rounds:
        return
    held = [row[game.winner] for row in dice]
    winner, whole = game.seats[game.winner], game.rules.dice
    if whole > 1 and min(*held, winner.dice_count) == whole:
        yield _fact("untouched", winner, _("%(name)s won without losing a die."))
    elif whole > 1 and (count := held.count(1)):
        words = ngettext(
            "%(name)s won after %(count)d round on a single die.",
            "%(name)s won after %(count)d rounds on a single die.",
            count,
        )
        yield _fact("comeback", winner, words, count=count)


def _highest_true_bid(game: GameView, counted: Counted) -> Iterator[Fact]:
    true = [bid for bid, count in counted if count >= bid.quantity]
    if true:
        bid = max(true, key=lambda each: (each.quantity, each.face))
        words = _("Biggest true bid: %(name)s said %(bid)s in round %(round)d.")
        yield _fact("true_bid", game.seats[bid.seat], words, **_about(bid))


def _about(bid: BidPlaced) -> dict[str, object]:
    return {"bid": bid_in_words(Bid(bid.quantity, bid.face)), "round": bid.round}


def _fact(kind: str, seat: PublicSeat, words: str, **parts: object) -> Fact:
    return Fact(kind, seat, words % {"name": "%(name)s", **parts})
