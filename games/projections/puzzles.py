"""The daily puzzle as one player may see it. Its solution comes only with their answer."""

from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.bots.puzzles import Choice, day_of, puzzle
from games.engine.moves import Move
from games.engine.state import SeatView
from games.models import PuzzleAnswer
from games.projections.puzzle_days import (
    counts_for_its_day,
    current_streak,
    ticket_for,
    todays_number,
)
from games.values.refusals import Code, RefusedError
from games.wording.puzzles import explanation


@dataclass(frozen=True, slots=True)
class Solution:
    yours: Choice
    best: Choice
    ranked: list[Choice]
    sentences: list[str]

    @property
    def is_best(self) -> bool:
        return self.yours == self.best


@dataclass(frozen=True, slots=True)
class PuzzleView:
    number: int
    day: date
    is_todays: bool
    seen: SeatView
    choices: dict[str, Move]
    solution: Solution | None
    ticket: str | None


@dataclass(frozen=True, slots=True)
class Record:
    run: list[int]
    """The puzzles of the streak, the newest first. It lasts while the next can be answered."""
    answered: int
    best: int
    has_answered_today: bool
    last_chance: int | None
    """Yesterday's puzzle, while it is unanswered and can still save a streak."""

    @property
    def streak(self) -> int:
        return len(self.run)

    def streak_through(self, number: int) -> int:
        """Returns the streak to show in a shared result. It is 0 except for its latest puzzle."""
        return self.streak if self.run[:1] == [number] else 0


@dataclass(frozen=True, slots=True)
class Listed:
    number: int
    day: date
    is_best: bool | None
    """None until it is answered."""


def view_puzzle(number: int, player: Player | None) -> PuzzleView:
    require_out(number)
    answer = _answers(player).filter(number=number).first()
    return puzzle_after(number, answer.move if answer else None)


def puzzle_after(number: int, answer: str | None) -> PuzzleView:
    found, solution = puzzle(number), None
    if answer:
        yours = found.choices[answer]
        ranked = sorted(found.choices.values(), key=lambda choice: -choice.winning)
        solution = Solution(yours, found.best, ranked, explanation(found, yours))
    choices = {code: choice.move for code, choice in found.choices.items()}
    is_todays = number == todays_number()
    ticket = ticket_for(number)
    return PuzzleView(number, day_of(number), is_todays, found.view, choices, solution, ticket)


def require_out(number: int) -> None:
    if number > todays_number():
        detail = _("That puzzle is not out yet. A new one comes at your midnight.")
        raise RefusedError(Code.NOT_FOUND, detail)
    if number < 1:
        raise RefusedError(Code.NOT_FOUND, _("There is no such puzzle."))


def record_of(player: Player | None) -> Record:
    answers = list(_answers(player).values_list("number", "on_the_day", "created_at", "is_best"))
    days = {number: at for number, on_the_day, at, _is_best in answers if on_the_day}
    answered, today = {number for number, *_rest in answers}, todays_number()
    is_at_stake = today - 2 in days and today - 1 not in answered and counts_for_its_day(today - 1)
    return Record(
        run=current_streak(days),
        answered=len(answers),
        best=sum(is_best for *_rest, is_best in answers),
        has_answered_today=today in answered,
        last_chance=today - 1 if is_at_stake else None,
    )


def archive(player: Player | None, *, before: int | None, limit: int) -> list[Listed]:
    """The newest first."""
    today = todays_number()
    newest = min(before - 1, today) if before else today
    numbers = range(newest, max(0, newest - limit), -1)
    answers = dict(_answers(player).filter(number__in=numbers).values_list("number", "is_best"))
    return [Listed(number, day_of(number), answers.get(number)) for number in numbers]


def _answers(player: Player | None) -> QuerySet[PuzzleAnswer]:
    return PuzzleAnswer.objects.filter(player=player) if player else PuzzleAnswer.objects.none()
