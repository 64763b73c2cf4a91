"""What a die or a matchstick does to one player's chance of winning the game."""

import math
from collections.abc import Iterable
from dataclasses import replace

from games.engine.events import DiceChange
from games.engine.legal import legal_moves
from games.engine.moves import ACE, Call, PlacedBid
from games.engine.stakes import gap_losses, stake
from games.engine.state import SeatView

# With a round left for each player, this many matchsticks multiply the odds of winning by e.
SWING = 0.7
# A longer lead counts as this many swings, so that a matchstick is never worth nothing.
SURE = 6


class Prospects:
    """Values outcomes on a scale where 0 is the round going on and -1 is losing a die."""

    def __init__(self, view: SeatView, lead: float) -> None:
        self._view, self._lead = view, lead
        position = view.position
        # Somebody is going to lose a die. At a bigger table, passing the turn means somebody else.
        losers = [seat for seat in position.seats_in if position.heads_up or seat != view.seat]
        self._quiet = sum(self._winning(seat, -1) for seat in losers) / len(losers)
        self.per_die = self._quiet - self._winning(view.seat, -1)

    def of_change(self, seat: int, delta: int) -> float:
        return (self._winning(seat, delta) - self._quiet) / self.per_die

    def by_the_gap(self, bidder: int, caller: int) -> dict[int, float]:
        """A Dudo's worth, by how far the count is above the bid."""
        position = self._view.position
        worths = {}
        for surplus in range(-position.total_dice, position.total_dice + 1):
            losses = gap_losses(position, bidder, caller, surplus=surplus)
            worths[surplus] = (self._winning_after(losses) - self._quiet) / self.per_die
        return worths

    def of_calls(self) -> dict[Call, tuple[float, float]]:
        """Each call's worth when right and when wrong. An opener gets those of its next turn."""
        position, me = self._view.position, self._view.seat
        if not position.bids:
            position = replace(position, bids=(PlacedBid(position.next_seat(me), 1, ACE),))
        worths = {}
        for call in legal_moves(position).calls:
            won, lost = (stake(position, me, call, right=right) for right in (True, False))
            worths[call] = self.of_change(won.seat, won.delta), self.of_change(me, lost.delta)
        return worths

    def _winning(self, seat: int, delta: int) -> float:
        return self._winning_after([DiceChange(seat, delta)])

    def _winning_after(self, changes: Iterable[DiceChange]) -> float:
        if self._view.position.rules.rounds:
            return self._winning_on_matchsticks(changes)
        dice = list(self._view.position.dice)
        for change in changes:
            dice[change.seat] = max(0, dice[change.seat] + change.delta)
        strengths = [float(held**self._lead) for held in dice]
        return strengths[self._view.seat] / sum(strengths)

    def _winning_on_matchsticks(self, changes: Iterable[DiceChange]) -> float:
        """A lead counts for more as the rounds run out. `changes` are in dice, as stakes are."""
        position, me = self._view.position, self._view.seat
        swing = SWING * math.sqrt((position.most_rounds_left or 1) / len(position.dice))
        mine = position.matchsticks[me]
        leads = [max(-SURE, min(SURE, (mine - theirs) / swing)) for theirs in position.matchsticks]
        for change in changes:
            leads[change.seat] += change.delta / swing
        strengths = {seat: math.exp(leads[seat]) for seat in {me, *position.contenders}}
        return strengths[me] / sum(strengths.values())
