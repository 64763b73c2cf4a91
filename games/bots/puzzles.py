"""The daily puzzles, from the bank that benchmarks/solvers/find_puzzles.py writes."""

import json
import lzma
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from games.engine.moves import Bid, Move, PlacedBid, move_from
from games.engine.rules import Rules
from games.engine.state import Position, SeatView

# Stored answers name a puzzle by its number, so neither of these may change once released.
BANK_FILE = Path(__file__).with_name("puzzles.jsonl.xz")
FIRST_DAY = date(2026, 12, 1)

YOU, RIVAL = 0, 1


@dataclass(frozen=True, slots=True)
class Choice:
    move: Move
    winning: float
    """The chance of winning the game after it, against a rival who plays soundly."""
    right: float
    """The chance that the bid is true or the call right, given what that rival has bid."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    view: SeatView
    choices: dict[str, Choice]
    """The calls and then the least raise of each face, keyed by codes such as "3x4"."""

    @property
    def best(self) -> Choice:
        return max(self.choices.values(), key=lambda choice: choice.winning)


def number_on(day: date) -> int:
    """Returns the number of that day's puzzle. Any day before the first gets puzzle 1."""
    return max(1, (day - FIRST_DAY).days + 1)


def day_of(number: int) -> date:
    return FIRST_DAY + timedelta(days=number - 1)


def puzzle(number: int) -> Puzzle:
    """The bank goes round again when it runs out."""
    bank = _bank()
    stored = json.loads(bank[(number - 1) % len(bank)])
    cup, said = tuple(stored["cup"]), list(map(move_from, stored["bids"]))
    opener = RIVAL if len(said) % 2 else YOU
    bids = tuple(
        PlacedBid((opener + index) % 2, bid.quantity, bid.face)
        for index, bid in enumerate(said)
        if isinstance(bid, Bid)
    )
    position = Position(Rules(), (len(cup), stored["unseen"]), 1, opener, YOU, False, bids)
    # The bank's third figure adds Dudo and Calza together, so `replies` works them out instead.
    choices = {
        code: Choice(move_from(code), winning, right)
        for code, (winning, right, _called) in stored["choices"].items()
    }
    return Puzzle(SeatView(position, YOU, cup), choices)


@cache
def _bank() -> list[bytes]:
    return lzma.decompress(BANK_FILE.read_bytes()).splitlines()
