"""Solved play for two players, apart from their last dice, from `scripts/bench solve_duels`."""

import json
import lzma
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from games.bots.certainty import with_hope
from games.bots.solved_rules import were_considered
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call, Move, PlacedBid, code_of, move_from
from games.engine.odds import chance_true
from games.engine.state import Position, SeatView

# The tables are in SQLite, where a move reads one small row and nothing has to stay in memory.
TABLE_FILE = Path(__file__).with_name("duels.sqlite3")

Page = dict[str, dict[str, dict[str, int]]]
"""The answers to one standing bid: by the bids remembered and the cup, each move's weight.

The many certain doubts are left out.
"""


def variant(position: Position) -> str | None:
    """Names the tables that fit this round, if any do."""
    rules = position.rules
    if not were_considered(rules):
        return None
    has_usual_stakes = (rules.loss, rules.dudo_penalty, rules.bluff_penalty) == ("fixed", 1, 1)
    if not (position.heads_up and has_usual_stakes):
        return None
    has_calza = rules.calza and rules.calza_heads_up
    usual_calza = has_calza and rules.calza_penalty == 1
    is_as_in_dudo = rules.ace_bids == "halve" and usual_calza and rules.open_on_aces
    if rules.rounds:
        fits = is_as_in_dudo and rules.least_opening == "quarter" and not position.palifico
        return "matchsticks" if fits else None
    if position.total_dice == 2:
        return None
    if position.palifico:
        opens_on_one_die = position.dice[position.opener] == 1
        return "palifico" if usual_calza and rules.calza_in_palifico and opens_on_one_die else None
    if not rules.wilds or rules.least_opening != "any":
        return None
    if rules.ace_bids == "plain":
        return "liars_dice" if rules.open_on_aces and not usual_calza else None
    if not (has_calza or rules.open_on_aces):
        return "perudo"
    return "dudo" if is_as_in_dudo else None


def memory(name: str | None, mine: int, theirs: int) -> int:
    """Returns how many of the latest bids a table looks at. Tables for few dice can afford more."""
    if (name, mine, theirs) == ("perudo", 2, 2):
        # With no calza these rounds run long, and a reader gains two points from a forgotten bid.
        return 4
    return 3 if mine + theirs <= 6 else 2


def mix(view: SeatView, read: Callable[..., Page] | None = None) -> dict[Move, float]:
    """Returns each move's chance, or nothing if no table fits or this seat strayed from it."""
    position = view.position
    if not (name := variant(position)):
        return {}
    pages = partial(read or _recent_page, name, len(view.cup), view.unseen)
    for index, bid in enumerate(position.bids):
        if bid.seat == view.seat:
            before = replace(view, position=replace(position, bids=position.bids[:index]))
            if Bid(bid.quantity, bid.face) not in look_up(pages, before):
                return {}
    return look_up(pages, view)


def words(bids: Iterable[Bid | PlacedBid]) -> str:
    return " ".join(map(code_of, bids))


def look_up(pages: Callable[[str], Page], view: SeatView) -> dict[Move, float]:
    """Returns each move's chance. `pages` fetches the page for a standing bid."""
    bids = view.position.bids
    remembered = memory(variant(view.position), len(view.cup), view.unseen)
    by_cup = pages(words(bids[-1:])).get(words(bids[-remembered:]), {})
    weights = by_cup.get("".join(map(str, sorted(view.cup))), {Call.DUDO.value: 1})
    stored: dict[Move, float] = {move_from(code): weight for code, weight in weights.items()}
    hopeful = with_hope(view, stored) or _likeliest_raise(view)
    total = sum(hopeful.values())
    return {move: weight / total for move, weight in hopeful.items()}


def _likeliest_raise(view: SeatView) -> dict[Move, float]:
    """Used when the standing bid is too high to be in the tables, yet this cup proves it true."""
    least = legal_moves(view.position).least
    raises = [Bid(quantity, face) for face, quantity in least.items()]
    return {max(raises, key=lambda bid: chance_true(view, bid)): 1} if raises else {}


def read_page(name: str, mine: int, theirs: int, standing: str) -> Page:
    with closing(sqlite3.connect(f"{TABLE_FILE.as_uri()}?immutable=1", uri=True)) as tables:
        row = tables.execute(
            "SELECT page FROM pages WHERE (variant, mine, theirs, standing) = (?, ?, ?, ?)",
            (name, mine, theirs, standing),
        ).fetchone()
    page: Page = json.loads(lzma.decompress(row[0])) if row else {}
    return page


_recent_page = lru_cache(maxsize=2)(read_page)
