"""A plan as two questions, which face and how far, and one true example as the answer."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.ladder import ladder, seat_before
from games.engine.legal import legal_moves
from games.engine.moves import FACES, Bid
from games.engine.plans import Plan, answer
from games.engine.state import SeatView
from games.projections.game import GameView
from games.web import markup
from games.wording.bids import bid_in_words, face_name
from games.wording.plans import example

OPENINGS_A_FACE = 4


@dataclass(frozen=True, slots=True)
class PlanStory:
    faces: list[tuple[int, int, str]]
    """Each face that can still be pushed, how many of it the player holds, and that in words."""
    openings: list[Bid]
    """Empty unless the player is to open."""
    example: str
    asks: bool


def plan_story(game: GameView, mine: SeatView, plan: Plan | None) -> PlanStory:
    position, legal = mine.position, legal_moves(mine.position)
    is_to_open = not position.bids and position.turn == mine.seat
    answers = ladder(plan, mine) if plan else {}
    locked = position.standing_bid if position.palifico else None
    return PlanStory(
        faces=[_holding(mine, face) for face in FACES if not locked or face == locked.face],
        openings=[
            Bid(quantity, face)
            for face, least in (legal.least.items() if is_to_open else ())
            for quantity in range(least, legal.most // 2 + OPENINGS_A_FACE)
            if quantity <= legal.most
        ],
        example=_example(game, mine, plan) if plan else "",
        asks=any(None in replies.values() for replies in answers.values()),
    )


def _holding(mine: SeatView, face: int) -> tuple[int, int, str]:
    held = mine.held(face)
    return face, held, _("%(faces)s: you hold %(held)s") % {"faces": face_name(face), "held": held}


def _example(game: GameView, mine: SeatView, plan: Plan) -> str:
    """The reply to the standing bid or, off turn, to the highest bid that draws the claim."""
    standing, name = (
        mine.position.standing_bid,
        markup.short_name(game.seats[seat_before(mine)].name),
    )
    if mine.position.turn == mine.seat:
        reply = answer(plan, mine)
        if standing:
            return markup.sentence(
                example(Bid(standing.quantity, standing.face), reply, stands=True), name=name
            )
        if isinstance(reply, Bid):
            return _("You will open with %(bid)s.") % {"bid": bid_in_words(reply)}
    replies = {
        Bid(quantity, face): reply
        for face, by_quantity in ladder(plan, mine).items()
        for quantity, reply in by_quantity.items()
    }

    def telling(bid: Bid) -> tuple[bool, bool, int]:
        reply = replies[bid]
        if not isinstance(reply, Bid):
            return False, False, -bid.quantity
        return reply.face == plan.claim, True, bid.quantity

    bid = max(replies, key=telling, default=None)
    return markup.sentence(example(bid, replies[bid], stands=False), name=name) if bid else ""
