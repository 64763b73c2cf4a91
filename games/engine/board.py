"""A whole game in memory: its score and its open rounds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from games.engine import play
from games.engine.deal import Dealer
from games.engine.legal import Fault, IllegalMoveError
from games.engine.score import Score
from games.engine.state import State


@dataclass(frozen=True, slots=True)
class Board:
    score: Score
    rounds: Mapping[int, State]
    """The open rounds, by number. Their positions may hold an older score, so use `state`."""

    @classmethod
    def dealt_by(cls, step: play.Step) -> "Board":
        return cls(step.score, {}).after(step)

    def state(self, number: int) -> State:
        if number not in self.rounds:
            raise IllegalMoveError(Fault.GAME_OVER if self.score.is_over else Fault.ROUND_OVER)
        state = self.rounds[number]
        return replace(state, position=state.position.with_score(self.score))

    def after(self, step: play.Step) -> "Board":
        score, lifted = step.score, step.lifted
        kept = {number: state for number, state in self.rounds.items() if number not in lifted}
        rounds = kept | {each.position.round: each for each in step.in_play}
        return Board(score, {} if score.is_over else rounds)

    def voiding(self, dealer: Dealer) -> Iterator[play.Step]:
        """The steps that deal every open round afresh."""
        board = self
        for number in self.rounds:
            yield (step := play.void_round(board.state(number), dealer))
            board = board.after(step)
