"""The grid of bids and the calls, from the engine's own list of legal moves."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.legal import Legal
from games.engine.moves import ACE, FACES, Bid
from games.engine.odds import chance_true
from games.engine.state import Position
from games.projections.game import GameView
from games.web.presenters.challenges import Challenge, challenge
from games.wording.chances import percent

ROWS = 3
ONE_ROW = len(FACES)


@dataclass(frozen=True, slots=True)
class Cell:
    bid: Bid
    chance: str


@dataclass(frozen=True, slots=True)
class Picker:
    columns: tuple[tuple[Cell, ...], ...]
    has_chances: bool
    has_more: bool
    is_whole: bool
    hint: str
    challenges: list[Challenge]

    @property
    def rows(self) -> int:
        """Counts the grid's rows, so that a short screen that hides some can offer More."""
        return max(map(len, self.columns), default=0)


def picker(game: GameView, *, whole: bool, with_odds: bool) -> Picker | None:
    mine = game.seat_view
    if mine is None or game.you is None or game.you.legal is None or not game.awaits_my_move:
        return None
    position, legal = mine.position, game.you.legal
    columns = _columns(position, legal, whole=whole) if legal.least else []

    def cell(bid: Bid) -> Cell:
        return Cell(bid, percent(chance_true(mine, bid)) if with_odds else "")

    return Picker(
        columns=tuple(tuple(map(cell, column)) for column in columns),
        has_chances=with_odds,
        has_more=sum(map(len, columns)) < len(legal.moves) - len(legal.calls),
        is_whole=whole,
        hint=_hint(position, legal),
        challenges=[challenge(game, position, game.you.seat, call) for call in legal.calls],
    )


def _columns(position: Position, legal: Legal, *, whole: bool) -> list[list[Bid]]:
    def bids(face: int, count: int) -> list[Bid]:
        if face not in legal.least:
            return []
        first = legal.least[face]
        if not whole and not position.bids:
            expected = position.total_dice / (3 if position.aces_wild and face != ACE else 6)
            first = max(first, round(expected) - 1)
        last = legal.most if whole else min(legal.most, first + count - 1)
        return [Bid(quantity, face) for quantity in range(first, last + 1)]

    if position.palifico and position.bids:
        row = bids(position.bids[-1].face, ONE_ROW)
        return [row[column::ONE_ROW] for column in range(ONE_ROW)]
    return [bids(face, ROWS) for face in FACES]


def _hint(position: Position, legal: Legal) -> str:
    standing = position.standing_bid
    if not legal.least:
        return _("No higher bid is possible, so you must call.")
    if position.palifico or standing is None or position.rules.ace_bids != "halve":
        return ""
    if standing.face == ACE:
        return _("To leave aces, double and add one.")
    return _("To bid aces, halve and round up.")
