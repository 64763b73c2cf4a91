"""The coach's view of a finished game."""

from dataclasses import dataclass, replace

from games.bots import coach
from games.engine.events import Finished, Resigned, Reveal, RoundStarted, RoundVoided
from games.engine.replay import Decision, decisions
from games.models import Study
from games.projections.events import events_after, events_of_type, of_kind
from games.projections.finale import matchsticks_by_reveal
from games.projections.game import GameView
from games.values.tables import Status
from games.wording.coaching import early_ending


@dataclass(frozen=True, slots=True)
class Coaching:
    remarks: list[coach.Remark]
    moments: list[coach.Remark]
    """Every person's sure losses, with the viewer's worst mistakes or, if none, anyone's."""
    dice: list[list[int]]
    """Each seat's dice at each deal, and then at the end."""
    matchsticks: list[list[int]]
    """Each seat's matchsticks at the start and after each call. Empty in a game for dice."""
    ending: str
    """How the game ended, if that was not by a call."""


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
    """Returns None until the game is over, because advice on one round would help in the next.

    It takes seconds unless `actions.play.coaching.study` has been through the game.
    """
    if game.status != Status.FINISHED:
        return None
    study = stored_study(game.id)
    remarks = [coach.Remark.from_json(each) for each in study.remarks] if study else []
    if study is None or len(remarks) < study.moves:
        remarks += map(coach.remark_on, decisions_in(game)[len(remarks) :])
    dealt, left, restored = (
        events_of_type(game.id, kind.type) for kind in (RoundStarted, Resigned, RoundVoided)
    )
    void = {event.round for event in (*restored, *([] if game.rules.rounds else left))}
    remarks = [replace(each, in_void_round=each.round in void) for each in remarks]
    dice = [list(each.dice_counts) for each in of_kind(RoundStarted, dealt)]
    reveals = of_kind(Reveal, events_of_type(game.id, Reveal.type)) if game.rules.rounds else None
    # A resignation ended the game if only its own reveal, if any, came between it and the end.
    [end], its_reveal = events_of_type(game.id, Finished.type), not game.rules.rounds
    closing = [each for each in left if each.seq + its_reveal + 1 == end.seq]
    last = next(iter(of_kind(Resigned, closing)), None)
    return Coaching(
        remarks,
        _moments(game, remarks),
        [*dice, [seat.dice_count for seat in game.seats]],
        [] if reveals is None else matchsticks_by_reveal(reveals, len(game.seats)),
        ending=early_ending(last, game.seats[last.seat].name) if last else "",
    )


def _moments(game: GameView, remarks: list[coach.Remark]) -> list[coach.Remark]:
    peoples = [each for each in remarks if game.seats[each.seat].player]
    mine = [each for each in peoples if game.you and each.seat == game.you.seat]
    chosen = {*(coach.moments(mine) or coach.moments(peoples)), *coach.sure_losses(peoples)}
    return sorted(chosen, key=lambda each: each.seq)
