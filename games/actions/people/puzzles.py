"""Answering a daily puzzle."""

from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.bots.puzzles import Choice, puzzle
from games.models import PuzzleAnswer
from games.projections.puzzle_days import counts_for_its_day
from games.projections.puzzles import require_out
from games.values.refusals import Code, RefusedError, invalid


def answer(*, player: Player, number: int, move: str, ticket: str = "") -> None:
    """Only the first answer counts. Repeating it is harmless, and a different one is refused."""
    is_best = choice_in(number, move) == puzzle(number).best
    facts = {"move": move, "is_best": is_best, "on_the_day": counts_for_its_day(number, ticket)}
    first, _is_new = PuzzleAnswer.objects.get_or_create(facts, player=player, number=number)
    if first.move != move:
        detail = _("You had already answered this puzzle, and your first answer stands.")
        raise RefusedError(Code.WRONG_STATUS, detail)


def choice_in(number: int, move: str) -> Choice:
    require_out(number)
    if (choice := puzzle(number).choices.get(move)) is None:
        raise invalid("move", _("Choose one of the moves on offer."))
    return choice
