"""What a die lost or gained does to one player's chance of winning the game."""

from dataclasses import replace

from games.engine.legal import legal_moves
from games.engine.moves import ACE, Call, PlacedBid
from games.engine.stakes import stake
from games.engine.state import SeatView


class Prospects:
    """Zero is the round going on, and -1 is losing a die."""

    def __init__(self, view: SeatView, lead: float) -> None:
        self._view, self._lead = view, lead
        position = view.position
        # Somebody is going to lose a die. At a bigger table, passing the turn means somebody else.
        losers = [seat for seat in position.seats_in if position.heads_up or seat != view.seat]
        self._quiet = sum(self._winning(seat, -1) for seat in losers) / len(losers)
        self._one_die = self._quiet - self._winning(view.seat, -1)

    def of_change(self, seat: int, delta: int) -> float:
        return (self._winning(seat, delta) - self._quiet) / self._one_die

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
        dice = list(self._view.position.dice)
        dice[seat] = max(0, dice[seat] + delta)
        strengths = [float(held**self._lead) for held in dice]
        return strengths[self._view.seat] / sum(strengths)
