"""The expert's model of other players: what each cup would say to a bid."""

from dataclasses import dataclass
from functools import lru_cache
from math import exp, tanh
from operator import add, mul

from games.bots.hands import Column, hands_of
from games.engine.legal import legal_moves
from games.engine.moves import ACE, Bid, PlacedBid
from games.engine.odds import at_least
from games.engine.rules import Rules
from games.engine.state import Position

# Keeps the odds of a certain or an impossible bid finite.
ODDS_MARGIN = 0.002


@dataclass(frozen=True, slots=True)
class Habits:
    greed: float
    """How strongly a player prefers the likeliest raise."""
    bluff: float
    """The share of raises whose face says nothing about the cup."""
    resolve: float
    """How sharply doubting starts once it is the better bet."""
    patience: float
    """How much better a bet doubting must be before the player prefers it to raising."""
    rash: float
    """The share of doubts made whatever the odds."""
    meek: float
    """The share of raises made whatever the odds."""
    show: float
    """How strongly a jump, or an opening above one, points to dice of its face."""
    jump_bluff: float
    """The share of such jumps and openings that say nothing about the cup."""


@dataclass(frozen=True, slots=True)
class Setting:
    """The parts of a round that the model uses. Rounds that agree on them share cached results."""

    rules: Rules
    palifico: bool
    total_dice: int

    @property
    def aces_wild(self) -> bool:
        return self.rules.wilds and not self.palifico


def setting_of(position: Position) -> Setting:
    return Setting(position.rules, position.palifico, position.total_dice)


@lru_cache(maxsize=4096)
def least_raises(setting: Setting, standing: Bid | None) -> tuple[Bid, ...]:
    bids = (PlacedBid(0, standing.quantity, standing.face),) if standing else ()
    position = Position(setting.rules, (setting.total_dice,), 1, 0, 0, setting.palifico, bids)
    return tuple(Bid(quantity, face) for face, quantity in legal_moves(position).least.items())


@lru_cache(maxsize=1024)  # At most 8 KB each.
def doubts(habits: Habits, setting: Setting, dice: int, standing: Bid | None) -> Column:
    """The chance that each cup calls on the standing bid."""
    hands = hands_of(dice, setting.aces_wild)
    options = least_raises(setting, standing)
    if standing is None or not options:
        return [0.0 if options else 1.0] * len(hands.cups)
    columns = [hands.spread(bid.face, _chances(setting, dice, bid)) for bid in options]
    best_raise = map(max, zip(*columns, strict=True))
    standing_true = hands.spread(standing.face, _chances(setting, dice, standing))
    half = (1 - habits.rash - habits.meek) / 2
    middle, resolve, even = habits.rash + half, habits.resolve, 1 - habits.patience
    return [
        middle + half * tanh(resolve * (even - true - best))
        for true, best in zip(standing_true, best_raise, strict=True)
    ]


@lru_cache(maxsize=512)  # At most 50 KB each.
def raises(habits: Habits, setting: Setting, dice: int, standing: Bid | None) -> dict[Bid, Column]:
    """The chance that each cup makes each least raise. With `doubts`, they sum to one."""
    hands = hands_of(dice, setting.aces_wild)
    doubt = doubts(habits, setting, dice, standing)
    appeal = {
        bid: hands.spread(bid.face, [_appeal(habits, t) for t in _chances(setting, dice, bid)])
        for bid in least_raises(setting, standing)
    }
    if not appeal:
        return {}
    totals = map(sum, zip(*appeal.values(), strict=True))
    honest = [(1 - d) * (1 - habits.bluff) / total for d, total in zip(doubt, totals, strict=True)]
    bluffed = [(1 - d) * habits.bluff / len(appeal) for d in doubt]
    return {
        bid: list(map(add, map(mul, column, honest), bluffed)) for bid, column in appeal.items()
    }


def likelihood(
    habits: Habits, setting: Setting, dice: int, standing: Bid | None, bid: Bid
) -> Column:
    """How likely each cup was to make this bid, up to a common factor."""
    if bid in least_raises(setting, standing):
        return raises(habits, setting, dice, standing)[bid]
    hands = hands_of(dice, setting.aces_wild)
    shown = hands.spread(bid.face, [exp(habits.show * min(count, 3)) for count in range(dice + 1)])
    scale = (1 - habits.jump_bluff) / sum(map(mul, shown, hands.prior))
    return [habits.jump_bluff + scale * weight for weight in shown]


def _chances(setting: Setting, dice: int, bid: Bid) -> list[float]:
    """The chance that the bid is true, by how many of its face the player holds."""
    wild = setting.aces_wild and bid.face != ACE
    unseen = setting.total_dice - dice
    return [at_least(unseen, bid.quantity - held, wild=wild) for held in range(dice + 1)]


def _appeal(habits: Habits, true: float) -> float:
    return float(((true + ODDS_MARGIN) / (1 - true + ODDS_MARGIN)) ** habits.greed)
