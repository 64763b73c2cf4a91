"""The one way in to change a game: lock it, check who asks, and take a step."""

from random import Random, SystemRandom

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import endings, results, rounds, succession, turns
from games.actions.core.locked import LockedGame
from games.engine.play import Step
from games.identifiers import is_id
from games.models import Game, OpenRound, Seat
from games.moderation.standing import require_may_play
from games.notifications.models import Kind
from games.plumbing.prepared import prepared
from games.projections.access import no_seat, no_such_table
from games.projections.game import rounds_of, seats_of
from games.values.refusals import Code, RefusedError, invalid
from games.values.tables import Status

chance: Random = SystemRandom()


def seeded_chance() -> Random:
    """A fast generator, for searches: each draw from `chance` would be a system call."""
    return Random(chance.random())


class Table(LockedGame):
    def __init__(self, game: Game, seats: list[Seat], actor: Player | None) -> None:
        super().__init__(game, seats, rounds_of(game), actor, chance)

    @classmethod
    def lock(cls, game_id: str, actor: Player | None = None) -> "Table":
        """Call inside a transaction. On SQLite the transaction itself is the lock."""
        if not is_id(game_id) or not (found := _locked_game(game_id)):
            raise no_such_table()
        return cls(found[0], seats_of(found[0]), actor)

    # Checks

    def require_seat(self) -> Seat:
        """Refuses barred players too, since all but joining and resigning comes through here."""
        seat = self.actors_seat
        if seat is None or seat.player is None:
            raise no_seat()
        require_may_play(seat.player)
        self.require_still_theirs(seat)
        return seat

    def require_still_theirs(self, seat: Seat) -> None:
        if seat.has_passed_on(self.game):
            detail = _("Your place in the club has passed on, and this seat goes with it.")
            raise RefusedError(Code.FORBIDDEN, detail)

    def require_not_held(self) -> None:
        if self.game.held:
            raise RefusedError(Code.WRONG_STATUS, _("A moderator has paused this game."))

    def require_host(self) -> None:
        if not self.require_seat().is_host:
            raise RefusedError(Code.FORBIDDEN, _("Only the host can do that."))

    def require_version(self, version: int) -> None:
        if version != self.game.version:
            detail = _("The table has moved on, and is now at version %(version)d. Look again.")
            raise RefusedError(Code.STALE_VERSION, detail % {"version": self.game.version})

    def require_round(self, number: int, version: int) -> OpenRound:
        """The open round of this number, which must still be at its own `version`."""
        facts = {"round": number}
        if (current := self.open_round(number)) is None:
            self.require_status(Status.PLAYING)
            if number > self.score.dealt:
                raise invalid("round", _("This game has no such round."))
            raise RefusedError(Code.STALE_VERSION, _("Round %(round)d is over.") % facts)
        if version != current.version:
            detail = _("Round %(round)d has moved on, and is now at version %(version)d.")
            raise RefusedError(Code.STALE_VERSION, detail % (facts | {"version": current.version}))
        return current

    def require_status(self, *allowed: Status) -> None:
        if self.game.status not in allowed:
            reasons = {
                Status.WAITING: _("This game has not started yet."),
                Status.PLAYING: _("This game has already started."),
                Status.FINISHED: _("This game is over."),
                Status.CANCELLED: _("This game was cancelled."),
            }
            raise RefusedError(Code.WRONG_STATUS, reasons[Status(self.game.status)])

    # Steps

    def take(
        self, *steps: Step, by_the_clock: bool = False, by_plan: bool = False, removed: bool = False
    ) -> None:
        """Applies engine steps to the game, and starts the turns that follow."""
        dealt_before = self.latest_round
        for step in steps:
            final = results.with_absentees_last(self, step, by_the_clock=by_the_clock)
            self.keep(final, by_the_clock=by_the_clock, by_plan=by_plan, removed=removed)
        if self.score.is_over:
            self.game.winner = self.score.winner
            self.end(Status.FINISHED)
            return
        if self.latest_round != dealt_before:
            succession.pass_seats(self)
            rounds.begin(self, steps[-1].events, is_the_first=dealt_before is None)
        turns.arrange(self, notice=Kind.TURN)

    def end(self, status: Status) -> None:
        """Every game that ends, won or called off, comes through here once."""
        self.game.status, self.game.ended_at = status, self.now
        turns.halt(self)
        for follow in endings.AT_THE_END:
            follow(self)


@prepared
def _locked_game(game_id: str) -> QuerySet[Game]:
    return Game.objects.select_for_update(no_key=True).filter(pk=game_id)
