"""What each move is worth to the expert, looking ahead through the next player's reply."""

from dataclasses import dataclass
from math import exp
from operator import mul

from games.bots.beliefs import added, read_cup
from games.bots.habits import Habits, doubts, least_raises, raises, setting_of
from games.bots.hands import Column, hands_of
from games.bots.prospects import Prospects
from games.engine.legal import legal_moves
from games.engine.moves import ACE, FACES, Bid, Call, Claim, Move, claim_of
from games.engine.odds import expected_count
from games.engine.stakes import goes_by_the_gap
from games.engine.state import SeatView

BIDS_SEARCHED = 8


@dataclass(frozen=True, slots=True)
class Temper:
    """Tuned settings for what the search cannot work out. Worth is in dice: losing one is -1."""

    mixing: float
    """A move worth this much less than the best is played e times less often."""
    lead: float
    """The chance of winning is taken to grow as a player's dice to this power."""
    lap: float
    """The cost of a bid that will come back round the table just as it gets hard."""
    climb: float
    """How far each other player is expected to push the quantity."""
    crowd_mixing: float
    """Replaces `mixing` at a table with more than two players."""
    lowest_opening: float = 0.0
    """The least opening with 3+ players, as a share of the expected count. Less wastes a lap."""


class Outlook:
    def __init__(self, view: SeatView, habits: Habits, temper: Temper) -> None:
        position = view.position
        self._view, self._habits, self._temper = view, habits, temper
        self._setting = setting_of(position)
        self._next = position.next_seat(view.seat)
        self._next_dice = position.dice[self._next]
        self._hands = hands_of(self._next_dice, position.aces_wild)
        self._next_cup = read_cup(position, self._next, habits)
        others = [
            (hands_of(position.dice[seat], position.aces_wild), read_cup(position, seat, habits))
            for seat in position.seats_in
            if seat not in (view.seat, self._next)
        ]
        # For each face, the chances of each count among all dice outside the next player's cup.
        self._elsewhere = {
            face: [0.0] * view.held(face) + added(hands.counts(face, cup) for hands, cup in others)
            for face in FACES
        }
        prospects = Prospects(view, temper.lead)
        self.winning_per_die = prospects.per_die
        self._stakes = prospects.of_calls()
        self._caught = prospects.of_change(view.seat, -position.rules.bluff_penalty)
        self._upheld = prospects.of_change(self._next, -position.rules.dudo_penalty)
        if position.rules.loss == "gap":
            bidder = position.bids[-1].seat if position.bids else self._next
            self._gap_as_bidder = prospects.by_the_gap(view.seat, self._next)
            self._gap_as_caller = prospects.by_the_gap(bidder, view.seat)
        self._glances: dict[Bid, Column] = {}

    def worths(self) -> dict[Move, float]:
        position, cup = self._view.position, self._next_cup
        glanced = {bid: _dot(cup, self._glance(bid)) for bid in self._candidates()}
        promising = sorted(glanced, key=glanced.__getitem__, reverse=True)[:BIDS_SEARCHED]
        worths: dict[Move, float] = {bid: self.worth_of(bid) for bid in promising}
        if standing := position.standing_bid:
            worths.update(self._calls(Bid(standing.quantity, standing.face), cup).items())
        return worths

    def worth_of(self, move: Move) -> float:
        """Returns the worth of any legal move, including those that `worths` does not consider."""
        position, cup = self._view.position, self._next_cup
        if not isinstance(move, Bid):
            return self._calls(Bid(position.bids[-1].quantity, position.bids[-1].face), cup)[move]
        if position.heads_up:
            return self._search(move)
        return _dot(cup, self._glance(move)) - self._lap(move)

    def chance_right(self, move: Move) -> float:
        """Returns the chance that a bid is true or a call right, given the other players' bids."""
        bid = move if isinstance(move, Bid) else self._view.position.bids[-1]
        counts = added([self._hands.counts(bid.face, self._next_cup), self._elsewhere[bid.face]])
        match None if isinstance(move, Bid) else claim_of(move):
            case None:
                right = counts[bid.quantity :]
            case Claim.TOO_HIGH:
                right = counts[: bid.quantity]
            case Claim.EXACT:
                right = counts[bid.quantity : bid.quantity + 1]
        return sum(right) / sum(counts)

    def _candidates(self) -> list[Bid]:
        """The least raises, and jumps to just short of the expected count."""
        position = self._view.position
        legal, bids = legal_moves(position), []
        opens_to_a_crowd = not (position.bids or position.heads_up)
        for face, least in legal.least.items():
            expected = round(expected_count(self._view, face))
            floor = round(self._temper.lowest_opening * expected) if opens_to_a_crowd else 0
            lowest = max(least, floor)
            quantities = sorted({lowest, lowest + 1, expected - 2, expected - 1, expected})
            bids += [Bid(each, face) for each in quantities if lowest <= each <= legal.most]
        return [bid for bid in bids if self._is_possible(bid)] or [
            Bid(least, face) for face, least in legal.least.items()
        ]

    def _is_possible(self, bid: Bid) -> bool:
        return bid.quantity <= self._view.held(bid.face) + self._view.unseen

    def _search(self, bid: Bid) -> float:
        """Values a bid between two players, by each possible reply and the best answer to it."""
        facing = self._habits, self._setting, self._next_dice, bid
        doubted = list(map(mul, self._next_cup, doubts(*facing)))
        worth = _dot(doubted, self._if_doubted(bid))
        for raised, chances in raises(*facing).items():
            cup = list(map(mul, self._next_cup, chances))
            answers = [_dot(cup, self._glance(b)) for b in least_raises(self._setting, raised)]
            worth += max([*answers, *self._calls(raised, cup).values()])
        return worth

    def _glance(self, bid: Bid) -> Column:
        """Values a bid for each cup that the next player may hold, counting a raise as zero."""
        if bid not in self._glances:
            doubt = doubts(self._habits, self._setting, self._next_dice, bid)
            doubted = self._if_doubted(bid)
            self._glances[bid] = list(map(mul, doubt, doubted))
        return self._glances[bid]

    def _lap(self, bid: Bid) -> float:
        """Returns the cost of a bid coming back round. Low ones return safe, high ones never do."""
        position = self._view.position
        others = len(position.seats_in) - 1
        halved = bid.face == ACE and position.aces_wild and position.rules.ace_bids == "halve"
        rung = 2 * bid.quantity + 0.9 if halved else bid.quantity + (bid.face - 2) / 5
        share = 1 / 3 if position.aces_wild else 1 / 6
        climb = self._temper.climb
        if position.palifico:
            rung, climb = bid.quantity, 1.0
        excess = rung + climb * others - share * position.total_dice - 1
        variance = position.total_dice * share * (1 - share)
        return self._temper.lap * exp(-(excess**2) / (2 * variance))

    def _if_doubted(self, bid: Bid) -> list[float]:
        """Values a bid that is doubted, for each cup that the next player may hold."""
        elsewhere = self._elsewhere[bid.face]

        def worth(needed: int) -> float:
            if self._view.position.rules.loss == "gap":
                return _over_the_gaps(self._gap_as_bidder, elsewhere, needed)
            return self._caught + (self._upheld - self._caught) * sum(elsewhere[max(needed, 0) :])

        worths = [worth(bid.quantity - held) for held in range(self._next_dice + 1)]
        return self._hands.spread(bid.face, worths)

    def _calls(self, bid: Bid, next_cup: Column) -> dict[Call, float]:
        """Each call's worth, scaled by the total weight of `next_cup`."""
        counts = added([self._hands.counts(bid.face, next_cup), self._elsewhere[bid.face]])
        total = sum(counts)
        short, exact = sum(counts[: bid.quantity]), sum(counts[bid.quantity : bid.quantity + 1])
        worths = {}
        for call, (won, lost) in self._stakes.items():
            if goes_by_the_gap(self._view.position, call):
                worths[call] = _over_the_gaps(self._gap_as_caller, counts, bid.quantity)
                continue
            match claim_of(call):
                case Claim.TOO_HIGH:
                    right = short
                case Claim.EXACT:
                    right = exact
            worths[call] = right * won + (total - right) * lost
        return worths


def _over_the_gaps(worths: dict[int, float], counts: Column, needed: int) -> float:
    return sum(chance * worths[count - needed] for count, chance in enumerate(counts))


def _dot(weights: Column, worths: Column) -> float:
    total: float = sum(map(mul, weights, worths))
    return total
