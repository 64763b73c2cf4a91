"""Where a game stands: the public position, and the hidden deal beside it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.deal import Cup, SealedCups
from games.engine.moves import PlacedBid, counts_as
from games.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Position:
    """Everything that every player knows."""

    rules: Rules
    dice: tuple[int, ...]
    """How many dice each seat holds."""
    round: int
    opener: int
    turn: int | None
    """The seat to move, or None once the game is over. Prefer `is_over` and `mover`."""
    palifico: bool = False
    bids: tuple[PlacedBid, ...] = ()
    out: tuple[int, ...] = ()
    """The seats with no dice, in the order they went out."""
    had_palifico: tuple[int, ...] = ()
    out_together: tuple[tuple[int, ...], ...] = ()
    """Seats that went out in one reveal, and so share the better place."""

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def mover(self) -> int:
        """The seat that is to move."""
        if self.turn is None:
            raise ValueError("Nobody moves in a game that is over")
        return self.turn

    @property
    def standing_bid(self) -> PlacedBid | None:
        return self.bids[-1] if self.bids else None

    @property
    def total_dice(self) -> int:
        return sum(self.dice)

    @property
    def aces_wild(self) -> bool:
        return self.rules.wilds and not self.palifico

    @property
    def seats_in(self) -> tuple[int, ...]:
        return tuple(seat for seat, held in enumerate(self.dice) if held)

    @property
    def heads_up(self) -> bool:
        return len(self.seats_in) == 2

    @property
    def winner(self) -> int | None:
        seats = self.seats_in
        return seats[0] if len(seats) == 1 else None

    @property
    def most_rounds_left(self) -> int | None:
        """Counts this round too. None with calza, since a round may then cost no die."""
        return None if self.rules.calza else self.total_dice - 1

    def next_seat(self, after: int) -> int:
        seats = self.seats_in
        return next((seat for seat in seats if seat > after), seats[0])

    def place(self, seat: int) -> int | None:
        if seat in self.out:
            together = next((seats for seats in self.out_together if seat in seats), (seat,))
            return len(self.dice) - max(map(self.out.index, together))
        return 1 if seat == self.winner else None

    def to_json(self) -> dict[str, Any]:
        """Leaves out the rules, which a game stores separately from the moment it is made."""
        return {
            "dice": list(self.dice),
            "round": self.round,
            "opener": self.opener,
            "turn": self.turn,
            "palifico": self.palifico,
            "bids": [
                {"seat": bid.seat, "quantity": bid.quantity, "face": bid.face} for bid in self.bids
            ],
            "out": list(self.out),
            "had_palifico": list(self.had_palifico),
            "out_together": list(map(list, self.out_together)),
        }

    @classmethod
    def from_json(cls, rules: Rules, stored: Mapping[str, Any]) -> "Position":
        """A missing key takes its default, so a default must be right for every older game."""
        return cls(
            rules=rules,
            dice=tuple(stored["dice"]),
            round=stored["round"],
            opener=stored["opener"],
            turn=stored["turn"],
            palifico=stored.get("palifico", False),
            bids=tuple(PlacedBid(**bid) for bid in stored.get("bids", ())),
            out=tuple(stored.get("out", ())),
            had_palifico=tuple(stored.get("had_palifico", ())),
            out_together=tuple(map(tuple, stored.get("out_together", ()))),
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
