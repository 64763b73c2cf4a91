"""One round against a bot for someone who has never played. Nothing of it is stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from games.bots import honest
from games.bots.levels import NAMES
from games.engine import play
from games.engine.deal import SealedCups, dealer_from
from games.engine.events import Reveal
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call, Move, PlacedBid, code_of
from games.engine.rules import Rules
from games.engine.state import SeatView

LEARNER, TEACHER = 0, 1
TEACHER_NAME = NAMES["normal"][0]
# With these cups a sensible learner wins. The teacher holds no ace, and so never bids aces.
CUPS = ((1, 3, 4, 4, 6), (2, 2, 4, 5, 6))
BEST_FACE = 4
OPENINGS = (Bid(2, BEST_FACE), Bid(3, BEST_FACE), Bid(5, BEST_FACE))


class NotOfferedError(Exception):
    """A move that the lesson did not give as a choice."""


@dataclass(frozen=True, slots=True)
class Lesson:
    view: SeatView
    """What the learner sees after the latest bid."""
    reveal: Reveal | None = None

    @property
    def bids(self) -> tuple[PlacedBid, ...]:
        return self.view.position.bids

    @property
    def choices(self) -> dict[str, Move]:
        """The moves that the learner may make now, keyed by codes such as "3x4"."""
        moves: tuple[Move, ...] = ()
        if not self.bids:
            moves = OPENINGS
        elif not self.reveal:
            moves = (Bid(legal_moves(self.view.position).least[BEST_FACE], BEST_FACE), Call.DUDO)
        return {code_of(move): move for move in moves}


def lesson_after(said: Iterable[str]) -> Lesson:
    """The round once the learner has made these moves, and the teacher has answered."""
    deal = SealedCups(CUPS, salt="")
    state = play.start(Rules(calza=False), players=2, opener=LEARNER, dealer=lambda _: deal).state
    lesson = Lesson(SeatView(state.position, LEARNER, CUPS[LEARNER]))
    for code in said:
        if (move := lesson.choices.get(code)) is None:
            raise NotOfferedError(code)
        for seat in (LEARNER, TEACHER):
            if seat == TEACHER:
                move = honest.choose(SeatView(state.position, seat, CUPS[seat]), Random(0))
            step = play.play(state, seat, move, dealer_from(Random(0)))
            if isinstance(reveal := step.events[0], Reveal):
                lesson = Lesson(lesson.view, reveal)
                break
            state = step.state
            lesson = Lesson(SeatView(state.position, LEARNER, CUPS[LEARNER]))
    return lesson
