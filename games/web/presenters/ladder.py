"""A plan as a picture: a row of bids for each face, coloured by what the plan says to them."""

from dataclasses import dataclass

from games.engine.ladder import Ladder, kind_of, ladder, seat_before
from games.engine.moves import Bid
from games.engine.plans import Plan
from games.engine.state import SeatView
from games.projections.game import GameView
from games.web import markup
from games.wording.plans import describe_rungs, example

RUNGS_PAST_HALF = 3


@dataclass(frozen=True, slots=True)
class Rung:
    label: str
    kind: str
    """Empty for a bid that can no longer come."""


@dataclass(frozen=True, slots=True)
class Row:
    face: int
    rungs: list[Rung]
    words: str
    limit: int
    """The highest quantity that the plan does not doubt."""


@dataclass(frozen=True, slots=True)
class Picture:
    rows: list[Row]
    below_first: int
    last: int
    asks: bool
    examples: list[str]


def picture(plan: Plan, game: GameView, mine: SeatView) -> Picture | None:
    """Returns None when no bid is left for the plan to answer."""
    if not (answers := ladder(plan, mine)):
        return None
    total = mine.position.total_dice
    shown = _window(answers, total)

    def rung(face: int, quantity: int) -> Rung:
        if quantity not in answers[face]:
            return Rung("", "")
        and_more = "+" if quantity == shown[-1] < total else ""
        return Rung(f"{quantity}{and_more}", kind_of(answers[face][quantity]))

    bidder = markup.short_name(game.seats[seat_before(mine)].name)
    return Picture(
        rows=[
            Row(
                face,
                [rung(face, quantity) for quantity in shown],
                describe_rungs(face, replies),
                limit_of(answers, face),
            )
            for face, replies in answers.items()
        ],
        below_first=shown.start - 1,
        last=shown[-1],
        asks=any(None in replies.values() for replies in answers.values()),
        examples=[markup.sentence(each, name=bidder) for each in _examples(answers, mine)],
    )


def limit_of(answers: Ladder, face: int) -> int:
    kept = [quantity for quantity, reply in answers[face].items() if kind_of(reply) != "doubt"]
    return max(kept, default=min(answers[face]) - 1)


def _window(answers: Ladder, total: int) -> range:
    """Returns the quantities to draw. Higher bids get the same kind of answer as the last."""
    changes = [
        quantity
        for replies in answers.values()
        for quantity in replies
        if quantity - 1 not in replies
        or kind_of(replies[quantity]) != kind_of(replies[quantity - 1])
    ]
    return range(min(changes), min(total, max(total // 2 + RUNGS_PAST_HALF, *changes)) + 1)


def _examples(answers: Ladder, mine: SeatView) -> list[str]:
    """Describes the plan's reply to the standing bid, or to the two where it stops raising."""
    standing = mine.position.standing_bid
    if standing and mine.position.turn == mine.seat:
        bid = Bid(standing.quantity, standing.face)
        return [example(bid, answers[bid.face][bid.quantity], stands=True)]
    face = standing.face if standing and standing.face in answers else max(answers)
    replies = answers[face]
    raised = [quantity for quantity, reply in replies.items() if isinstance(reply, Bid)]
    last = max(raised, default=min(replies) - 1)
    return [
        example(Bid(quantity, face), replies[quantity], stands=False)
        for quantity in (last, last + 1)
        if quantity in replies
    ]
