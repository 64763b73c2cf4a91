"""Equilibrium play when two players have one die each, from benchmarks/solvers/solve.py's table."""

import json
import lzma
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from games.bots.solved_rules import were_considered
from games.engine.moves import Bid, Call, Move, PlacedBid, code_of, move_from
from games.engine.state import Position, SeatView

TABLE_FILE = Path(__file__).with_name("endgame.json.xz")

Book = dict[str, dict[str, int]]
"""Each move's weight, by situation. A situation that is left out means Dudo, which saves space."""


def applies(position: Position) -> bool:
    rules = position.rules
    return position.total_dice == 2 and not rules.rounds and were_considered(rules)


def is_reached(view: SeatView) -> bool:
    """Whether the table would have made this seat's bids. If not, its entry means nothing."""
    bids = view.position.bids
    return all(
        Bid(bid.quantity, bid.face)
        in mix(replace(view, position=replace(view.position, bids=bids[:index])))
        for index, bid in enumerate(bids)
        if bid.seat == view.seat
    )


def mix(view: SeatView) -> dict[Move, float]:
    return look_up(_books()[variant(view.position)], view)


def look_up(book: Book, view: SeatView) -> dict[Move, float]:
    weights = book.get(situation(view.cup[0], view.position.bids), {Call.DUDO.value: 1})
    total = sum(weights.values())
    return {move_from(code): weight / total for code, weight in weights.items()}


def variant(position: Position) -> str:
    """Names the game being played. Penalties and pika do not matter: any loss is the last die."""
    rules = position.rules
    if not were_considered(rules):
        raise ValueError(f"No table was solved for {rules}")
    if position.palifico:
        ladder = "palifico"
    else:
        ladder = rules.ace_bids if rules.wilds else "no wilds"
        ladder += "" if rules.open_on_aces else ", no ace opening"
    if not (
        rules.calza and rules.calza_heads_up and (rules.calza_in_palifico or not position.palifico)
    ):
        return f"{ladder}, no calza"
    return f"{ladder}, calza {'gains' if rules.dice > 1 else 'redeals'}"


def situation(die: int, bids: Iterable[PlacedBid]) -> str:
    return " ".join([str(die), *map(code_of, bids)])


@cache
def _books() -> dict[str, Book]:
    books: dict[str, Book] = json.loads(lzma.decompress(TABLE_FILE.read_bytes()))
    return books
