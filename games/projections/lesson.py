"""The guided round as a learner sees it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.bots.lesson import NotOfferedError, lesson_after
from games.engine.moves import Move, PlacedBid
from games.values.refusals import Code, RefusedError
from games.wording.lesson import sentences


@dataclass(frozen=True, slots=True)
class LessonView:
    cups: list[tuple[int, ...]]
    """The learner's cup, and the bot's too once the cups are lifted."""
    bids: tuple[PlacedBid, ...]
    sentences: list[str]
    choices: dict[str, Move]


def view_lesson(said: str) -> LessonView:
    """`said` is the learner's moves so far, such as "3x4,dudo"."""
    try:
        lesson = lesson_after(said.split(",") if said else [])
    except NotOfferedError:
        raise RefusedError(Code.INVALID, _("That move is not part of the guided round.")) from None
    cups = lesson.reveal.cups if lesson.reveal else [lesson.view.cup]
    return LessonView(list(cups), lesson.bids, sentences(lesson), lesson.choices)
