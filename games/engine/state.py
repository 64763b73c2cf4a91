"""Where a round stands: the public position, and the hidden deal beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from games.engine.deal import Cup, SealedCups
from games.engine.moves import PlacedBid, counts_as
from games.engine.score import Score


@dataclass(frozen=True, slots=True)
class Position(Score):
    """Everything that every player knows of one round, and the score of its game."""

    round: int
    opener: int
    turn: int | None
    """The seat to move, or None once the round is over. Prefer `mover`."""
    palifico: bool = False
    bids: tuple[PlacedBid, ...] = ()
    order: tuple[int, ...] = ()
    """The round's own order of seats. Empty where play goes round the table."""

    @property
    def score(self) -> Score:
        return Score(**self.parts())

    @property
    def mover(self) -> int:
        """The seat that is to move."""
        if self.turn is None:
            raise ValueError("Nobody moves in a round that is over")
        return self.turn

    @property
    def standing_bid(self) -> PlacedBid | None:
        return self.bids[-1] if self.bids else None

    @property
    def aces_wild(self) -> bool:
        return self.rules.wilds and not self.palifico

    @property
    def order_of_play(self) -> tuple[int, ...]:
        """The seats that take turns, beginning with the opener."""
        seats = self.order or self.seats_in
        first = seats.index(self.opener)
        return seats[first:] + seats[:first]

    def next_seat(self, after: int) -> int:
        if self.order:
            return self.order[(self.order.index(after) + 1) % len(self.order)]
        seats = self.seats_in
        return next((seat for seat in seats if seat > after), seats[0])

    def with_score(self, score: Score) -> "Position":
        return replace(self, **score.parts())

    def round_to_json(self) -> dict[str, Any]:
        """Leaves out the score, the round's number and the turn, which are stored apart."""
        return {
            "opener": self.opener,
            "palifico": self.palifico,
            "bids": [{"seat": b.seat, "quantity": b.quantity, "face": b.face} for b in self.bids],
            "order": list(self.order),
        }

    @staticmethod
    def of(score: Score, number: int, turn: int, stored: Mapping[str, Any]) -> "Position":
        """A missing key takes its default, so a default must be right for every older game."""
        return Position(
            **score.parts(),
            round=number,
            opener=stored["opener"],
            turn=turn,
            palifico=stored.get("palifico", False),
            bids=tuple(PlacedBid(**bid) for bid in stored.get("bids", ())),
            order=tuple(stored.get("order", ())),
        )


@dataclass(frozen=True, slots=True)
class State:
    position: Position
    deal: SealedCups


@dataclass(frozen=True, slots=True)
class SeatView:
    """All that one player knows, and so all that a bot is given."""

    position: Position
    seat: int
    cup: Cup

    @property
    def unseen(self) -> int:
        return self.position.total_dice - len(self.cup)

    def held(self, face: int) -> int:
        return sum(counts_as(die, face, aces_wild=self.position.aces_wild) for die in self.cup)
