"""A game held under its lock, and everything that one transaction does to it."""

from collections.abc import Iterable
from datetime import datetime
from random import Random, SystemRandom
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import changes
from games.accounts.models import Player
from games.actions import results, turns
from games.background import run_soon
from games.bots.plans import Plan
from games.choices import Status
from games.engine import deal as engine
from games.engine.events import BidPlaced, Resigned, Reveal, RoundStarted
from games.engine.play import Step
from games.engine.replay import replay
from games.engine.state import SeatView, State
from games.identifiers import is_id
from games.models import Event, Game, Seat
from games.models.deal import Deal
from games.moderation.standing import require_may_play
from games.notifications import outbox
from games.notifications.models import Kind
from games.prepared import insert, prepared, update
from games.projections.access import no_seat, no_such_table
from games.projections.events import events_after
from games.projections.game import GameView, project, seats_of
from games.refusals import Code, RefusedError

chance: Random = SystemRandom()


class Table:
    """Collects a change, and saves its state, events, deadline and notices together."""

    def __init__(self, game: Game, seats: list[Seat], actor: Player | None) -> None:
        self.game = game
        self.seats = seats
        self.actor = actor
        self.chance = chance
        self.dealer = engine.dealer_from(chance)
        self.now: datetime = timezone.now()
        self._events: list[Event] = []
        self._stored = dict(vars(game))
        self._latest_deal: Deal | None = None
        self._seated_before, self._version_before = self.people, game.version

    @classmethod
    def lock(cls, game_id: str, actor: Player | None = None) -> "Table":
        """Call inside a transaction. On SQLite the transaction itself is the lock."""
        if not is_id(game_id) or not (found := _locked_game(game_id)):
            raise no_such_table()
        return cls(found[0], seats_of(found[0]), actor)

    # Checks

    @property
    def actors_seat(self) -> Seat | None:
        return self.seat_of(self.actor)

    def seat_of(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.people if seat.player == player), None)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.player]

    @property
    def people_in(self) -> list[Seat]:
        """Those who still hold dice."""
        position = self.game.position
        return [seat for seat in self.people if position and position.dice[seat.number]]

    @property
    def round_number(self) -> int | None:
        # Read from the raw state, so that a game too damaged to load can still be cancelled.
        number: int | None = (self.game.state or {}).get("round")
        return number

    def is_absent(self, seat: Seat) -> bool:
        return seat.is_absent(self.game, self.now)

    def plan_of(self, seat: Seat) -> Plan | None:
        return seat.plan_for(self.round_number)

    @property
    def players_topics(self) -> set[str]:
        seats = [*self._seated_before, *self.people]
        return {changes.player_topic(seat.player.public_id) for seat in seats if seat.player}

    def require_seat(self) -> Seat:
        """All but joining and resigning comes through here, so this is where a suspension bites."""
        seat = self.actors_seat
        if seat is None or seat.player is None:
            raise no_seat()
        require_may_play(seat.player)
        return seat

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

    def require_status(self, *allowed: Status) -> None:
        if self.game.status not in allowed:
            reasons = {
                Status.WAITING: _("This game has not started yet."),
                Status.PLAYING: _("This game has already started."),
                Status.FINISHED: _("This game is over."),
                Status.CANCELLED: _("This game was cancelled."),
            }
            raise RefusedError(Code.WRONG_STATUS, reasons[Status(self.game.status)])

    # Changes

    def state(self) -> State:
        position = self.game.position
        if position is None:
            raise ValueError(f"Game {self.game.pk} has no position")
        return State(position, _as_dealt(self._deal_of(position.round)))

    def replayed(self) -> State:
        """From the story and the deals, without a look at the stored position."""
        deals = Deal.objects.filter(game=self.game).order_by("round")
        return replay(self.game.rules, self._story(), map(_as_dealt, deals))

    def seat_view(self, seat: Seat) -> SeatView:
        state = self.state()
        return SeatView(state.position, seat.number, state.deal.cups[seat.number])

    def take(self, step: Step, *, by_the_clock: bool = False, removed: bool = False) -> None:
        """Makes an engine step the game's new position, and starts the next turn."""
        game, position, deal = self.game, step.state.position, step.state.deal
        game.version += 1
        game.state = position.to_json()
        for event in step.events:
            details = event.details()
            if isinstance(event, Resigned):
                details |= {"forfeit": by_the_clock, "removed": removed}
            elif isinstance(event, BidPlaced):
                details["stand_in"] = by_the_clock
            elif isinstance(event, Reveal):
                details["stand_in"] = by_the_clock and event.call is not None
                game.reveal_seq = game.last_seq + 1
            elif isinstance(event, RoundStarted):
                secrets = {"cups": deal.cups, "salt": deal.salt, "commitment": event.commitment}
                self._latest_deal = Deal(game=game, round=event.round, **secrets)
                insert(self._latest_deal)
            self.record(event.type, round_number=event.round, **details)
        if position.turn is None:
            game.winner = position.winner
            self.end(Status.FINISHED)
            results.record(self, self._story())
            self.notify(Kind.FINISHED, self.people)
        else:
            turns.begin(self, position.turn)

    def end(self, status: Status) -> None:
        game = self.game
        game.status, game.ended_at = status, self.now
        turns.halt(self)

    def record(self, kind: str, *, round_number: int | None = None, **details: Any) -> None:
        self.game.last_seq += 1
        self._events.append(
            Event(
                game=self.game,
                seq=self.game.last_seq,
                version=self.game.version,
                round=round_number or self.round_number,
                type=kind,
                details=details,
                at=self.now,
                actor=self.actor,
            )
        )

    def notify(
        self, kind: Kind, seats: Iterable[Seat], detail: dict[str, Any] | None = None
    ) -> None:
        players = [seat.player for seat in seats if seat.player]
        game = self.game
        gather = outbox.gather_for(game.turn_seconds)
        if game.version == self._version_before:
            players = outbox.yet_to_hear(players, kind, game_id=game.pk, version=game.version)
        outbox.notify(
            players, kind=kind, game_id=game.pk, version=game.version, gather=gather, detail=detail
        )

    def notify_others(self, kind: Kind) -> None:
        self.notify(kind, [seat for seat in self.people if seat.player != self.actor])

    def save(self) -> None:
        if self._events:
            for event in self._events:
                insert(event)
            self._events = []
            self.game.updated_at = self.now
            self.announce()
        update(self.game, stored=self._stored)
        self._stored = dict(vars(self.game))
        if self.game.due_at and self.game.due_at <= self.now:
            run_soon("clock.tick", self.game.pk)

    def announce(self) -> None:
        game = self.game
        topics = [changes.game_topic(game.pk), *self.players_topics]
        changes.announce("game", topics, game=game.pk, version=game.version, last_seq=game.last_seq)

    def view(self) -> GameView:
        """Taken under the lock, so it shows this change and not a bot's reply to it."""
        return project(self.game, self.seats, self.actor, self._commitment_and_cup)

    def saved_view(self) -> GameView:
        self.save()
        return self.view()

    def _deal_of(self, round_number: int) -> Deal:
        if self._latest_deal is None or self._latest_deal.round != round_number:
            [self._latest_deal] = _deal(self.game.pk, round_number)
        return self._latest_deal

    def _commitment_and_cup(self, round_number: int, seat: int | None) -> tuple[str, engine.Cup]:
        deal = self._deal_of(round_number)
        return deal.commitment, () if seat is None else tuple(sorted(deal.cups[seat]))

    def _story(self) -> list[dict[str, Any]]:
        unsaved = [{"type": e.type, "round": e.round, **e.details} for e in self._events]
        return [event.flat() for event in events_after(self.game.pk)] + unsaved


@prepared
def _locked_game(game_id: str) -> QuerySet[Game]:
    return Game.objects.select_for_update().filter(pk=game_id)


@prepared
def _deal(game_id: str, round_number: int) -> QuerySet[Deal]:
    return Deal.objects.filter(game=game_id, round=round_number)


def _as_dealt(deal: Deal) -> engine.Deal:
    return engine.Deal(tuple(map(tuple, deal.cups)), deal.salt)
