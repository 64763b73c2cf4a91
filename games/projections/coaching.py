"""The coach's view of a finished game."""

from dataclasses import dataclass

from games.bots import coach
from games.engine.events import RoundStarted
from games.engine.replay import Decision, decisions
from games.models import Study
from games.projections.events import events_after, events_of_type, of_kind
from games.projections.game import GameView
from games.values.tables import Status


@dataclass(frozen=True, slots=True)
class Coaching:
    remarks: list[coach.Remark]
    moments: list[coach.Remark]
    """The viewer's own if they made any, and otherwise any person's."""
    dice: list[list[int]]
    """Each seat's dice at each deal, and then at the end."""


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    of: int

    @property
    def is_complete(self) -> bool:
        return self.done == self.of


def stored_study(game_id: str) -> Study | None:
    return Study.objects.filter(game=game_id, edition=coach.EDITION).first()


def is_studied(game: GameView) -> bool:
    study = stored_study(game.id)
    return study is not None and len(study.remarks) == study.moves


def decisions_in(game: GameView) -> list[Decision]:
    return list(decisions(game.rules, [event.flat() for event in events_after(game.id)]))


def coaching(game: GameView) -> Coaching | None:
    """Nothing until the game is over: advice on one round would help in the next.

    It takes seconds unless `actions.play.coaching.study` has been through the game.
    """
    if game.status != Status.FINISHED:
        return None
    study = stored_study(game.id)
    remarks = [coach.Remark.from_json(each) for each in study.remarks] if study else []
    if study is None or len(remarks) < study.moves:
        remarks += map(coach.remark_on, decisions_in(game)[len(remarks) :])
    events = events_of_type(game.id, RoundStarted.type)
    peoples = [each for each in remarks if game.seats[each.seat].player]
    mine = [each for each in peoples if game.you and each.seat == game.you.seat]
    dealt = [list(each.dice_counts) for each in of_kind(RoundStarted, events)]
    return Coaching(
        remarks,
        coach.moments(mine) or coach.moments(peoples),
        [*dealt, [seat.dice_count for seat in game.seats]],
    )
