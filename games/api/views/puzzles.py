"""The daily puzzle."""

from functools import partial
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.models import Player
from games.actions.people.puzzles import answer
from games.api.serializers import puzzle_shapes
from games.api.serializers.common import page_of
from games.api.serializers.requests import PuzzleRequest, PuzzlesQuery
from games.api.views.base import Route, page, shown
from games.bots.replies import replies_to_raises
from games.engine.moves import Bid, code_of
from games.projections.puzzle_days import todays_number
from games.projections.puzzles import PuzzleView, archive, record_of, view_puzzle
from games.wording.puzzles import result

PER_PAGE = 50


class Archive(Route):
    @extend_schema(
        operation_id="puzzles_list",
        parameters=[PuzzlesQuery],
        responses=page_of("Puzzle", puzzle_shapes.ListedPuzzle(many=True)),
    )
    def get(self, request: Request) -> Response:
        """Every puzzle that is out, the newest first."""
        before = self.query(PuzzlesQuery).get("before")
        return page(
            request,
            archive(self.player, before=before, limit=PER_PAGE + 1),
            size=PER_PAGE,
            render=partial(shown, puzzle_shapes.ListedPuzzle),
            after=lambda last: ("before", last.number),
        )


class Today(Route):
    @extend_schema(responses=puzzle_shapes.Puzzle)
    def get(self, request: Request) -> Response:
        """The day turns at midnight in your `time_zone`, or in UTC if you have none."""
        return _told(todays_number(), self.player)


class Numbered(Route):
    @extend_schema(responses=puzzle_shapes.Puzzle)
    def get(self, request: Request, number: int) -> Response:
        """Today's puzzle, or an earlier one."""
        return _told(number, self.player)


class Answer(Route):
    @extend_schema(request=PuzzleRequest, responses=puzzle_shapes.Puzzle)
    def post(self, request: Request, number: int) -> Response:
        """Sends your only answer. Repeating it is harmless; another move gets `wrong_status`."""
        sent = self.body(PuzzleRequest)
        move, ticket = sent["move"].strip().lower(), sent.get("ticket") or ""
        answer(player=self.player, number=number, move=move, ticket=ticket)
        return _told(number, self.player)


def _told(number: int, player: Player) -> Response:
    found, record = view_puzzle(number, player), record_of(player)
    told = {
        "number": number,
        "day": found.day,
        "cup": found.seen.cup,
        "unseen": found.seen.unseen,
        "bids": list(map(code_of, found.seen.position.bids)),
        "choices": list(found.choices),
        "solution": _solution(found, record.streak_through(number)),
        "record": record,
        "ticket": found.ticket,
    }
    return Response(shown(puzzle_shapes.Puzzle, told))


def _solution(found: PuzzleView, streak: int) -> dict[str, Any] | None:
    if (solution := found.solution) is None:
        return None
    replies = replies_to_raises(found.seen)
    return {
        "yours": code_of(solution.yours.move),
        "best": code_of(solution.best.move),
        "is_best": solution.is_best,
        "choices": [
            {
                "move": code_of(each.move),
                "winning": each.winning,
                "right": each.right,
                "reply": replies.get(each.move) if isinstance(each.move, Bid) else None,
            }
            for each in solution.ranked
        ],
        "explanation": solution.sentences,
        "share": result(found.number, solution.is_best, streak),
    }
