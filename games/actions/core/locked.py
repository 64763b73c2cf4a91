"""A game under its lock, and all that one transaction has done to it so far."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from random import Random
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.engine.board import Board
from games.engine.deal import SealedCups, dealer_from
from games.engine.events import BidPlaced, PlayEvent, Reveal, RoundStarted, marked
from games.engine.play import Step
from games.engine.replay import replay
from games.engine.score import Score
from games.engine.state import Position, SeatView, State
from games.models import Event, Game, OpenRound, Seat
from games.models.deal import Deal
from games.notifications import feeds, outbox
from games.notifications.models import ONCE_A_VERSION, Kind
from games.plumbing import changes, writes
from games.plumbing.background import run_soon
from games.plumbing.prepared import prepared
from games.projections.cups import Peeked
from games.projections.events import events_after
from games.projections.game import GameView, project
from games.values.events import StoryEvent
from games.values.timing import Timing


class LockedGame:
    """Collects a change, and saves its state, events, deadline and notices together."""

    def __init__(
        self,
        game: Game,
        seats: list[Seat],
        rounds: list[OpenRound],
        actor: Player | None,
        chance: Random,
    ) -> None:
        self.game = game
        self.rounds = rounds
        self.seats = seats
        self.actor = actor
        self.chance = chance
        self.dealer = dealer_from(chance)
        self.now: datetime = timezone.now()
        self._events: list[Event] = []
        self._stored = _snapshot(game)
        self._stored_rounds = {each.number: _snapshot(each) for each in rounds}
        self._deals: dict[int, Deal] = {}
        self._told: set[tuple[int, str, int]] = set()
        self._seated_before, self._version_before = self.people, game.version

    # Who is here

    @property
    def actors_seat(self) -> Seat | None:
        return self.seat_of(self.actor)

    def seat_of(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.seats if player and seat.player_id == player.pk), None)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.player_id]

    @property
    def people_in(self) -> list[Seat]:
        """The seats of the people who have neither gone out nor resigned."""
        contenders = self.game.score.contenders if self.game.score else ()
        return [seat for seat in self.people if seat.number in contenders]

    @property
    def people_present(self) -> list[Seat]:
        """The seats of the people who are still in, and neither away nor on holiday."""
        return [seat for seat in self.people_in if not self.is_absent(seat)]

    @property
    def latest_round(self) -> int | None:
        # Read from the raw state, so that a game too damaged to load can still be cancelled.
        number: int | None = (self.game.state or {}).get("round")
        return number

    def is_absent(self, seat: Seat) -> bool:
        return seat.is_absent(self.game, self.now)

    @property
    def players_topics(self) -> set[str]:
        seats = [*self._seated_before, *self.people]
        return {changes.player_topic(seat.player.public_id) for seat in seats if seat.player}

    def mover(self, current: OpenRound) -> Seat:
        return self.seats[current.turn]

    def rounds_on(self, seat: Seat) -> list[OpenRound]:
        """The open rounds in which it is the seat's turn."""
        return [each for each in self.rounds if each.turn == seat.number]

    @property
    def yet_to_accept(self) -> list[Seat]:
        """The seats that a rematch is keeping for players who have not accepted it yet."""
        return [seat for seat in self.seats if seat.yet_to_accept]

    # The game so far

    @property
    def score(self) -> Score:
        if self.game.score is None:
            raise ValueError(f"Game {self.game.pk} has no score")
        return self.game.score

    def open_round(self, number: int | None) -> OpenRound | None:
        return next((each for each in self.rounds if each.number == number), None)

    def state(self, current: OpenRound) -> State:
        return State(current.position(self.score), _as_dealt(self._deal_of(current.number)))

    def board(self) -> Board:
        return Board(self.score, {each.number: self.state(each) for each in self.rounds})

    def replayed(self) -> Board:
        """Rebuilds the game from the events and the deals, ignoring the stored score and rounds."""
        deals = Deal.objects.filter(game=self.game).order_by("round")
        return replay(self.game.rules, self.story(), map(_as_dealt, deals))

    def seat_view(self, seat: Seat, current: OpenRound) -> SeatView:
        state = self.state(current)
        return SeatView(state.position, seat.number, state.deal.cups[seat.number])

    def view(self) -> GameView:
        """The actor's view. It is made under the lock, so it cannot include a bot's reply."""
        return project(self.game, self.rounds, self.seats, self.actor, self._commitments_and_cups)

    def story(self) -> list[dict[str, Any]]:
        unsaved = [{"type": e.type, "round": e.round, **e.details} for e in self._events]
        return [event.flat() for event in events_after(self.game.pk)] + unsaved

    # Changes

    def keep(self, step: Step, *, by_the_clock: bool, by_plan: bool, removed: bool) -> None:
        """Applies an engine step to the score and the open rounds."""
        game, lifted = self.game, step.lifted
        game.version += 1
        game.state = step.score.to_json()
        for event in step.events:
            told = marked(event, by_the_clock=by_the_clock, removed=removed)
            self.tell(self._with_its_makers(told, by_plan=by_plan))
            if isinstance(event, Reveal):
                game.reveal_seq, game.revealed_at = game.last_seq, self.now
        dealt = {event.round for event in step.events if isinstance(event, RoundStarted)}
        deals = [_as_row(game, each) for each in step.in_play if each.position.round in dealt]
        for deal in deals:
            writes.insert(deal)
            self._deals[deal.round] = deal
        self.rounds = [each for each in self.rounds if each.number not in lifted]
        for state in step.in_play:
            self.set_round(state.position, version=game.version)

    def _with_its_makers(self, event: PlayEvent, *, by_plan: bool) -> PlayEvent:
        """Notes in secret who made a bid. A reveal discloses all that its round has noted."""
        if not isinstance(event, BidPlaced | Reveal):
            return event
        current = self.open_round(event.round)
        assert current is not None
        if by_plan:
            current.planned = [*current.planned, self.game.last_seq + 1]
        if isinstance(event, BidPlaced):
            current.last_by_stand_in = event.stand_in
            return event
        by_stand_in = event.stand_in if event.loser == event.caller else current.last_by_stand_in
        lost = event.loser is not None and by_stand_in
        return replace(event, planned=tuple(current.planned), stand_in_lost=lost)

    def set_round(self, position: Position, *, version: int) -> None:
        """Opens or updates a round. If it has changed, a new turn begins with no clock running."""
        if (current := self.open_round(position.round)) is None:
            self.rounds.append(current := OpenRound(game=self.game, number=position.round))
        if (current.turn, current.state) != (position.mover, state := position.round_to_json()):
            current.turn, current.state, current.version = position.mover, state, version
            current.timing = Timing()

    def tell(self, event: StoryEvent) -> None:
        """Adds to the game's story."""
        self.game.last_seq += 1
        self._events.append(
            Event(
                game=self.game,
                seq=self.game.last_seq,
                version=self.game.version,
                round=event.round or self.latest_round,
                type=event.type,
                details=event.details(),
                at=self.now,
                actor=self.actor,
            )
        )

    def notify(
        self, kind: Kind, seats: Iterable[Seat], detail: dict[str, Any] | None = None
    ) -> None:
        game = self.game
        players = [seat.player for seat in seats if seat.player]
        if kind in ONCE_A_VERSION:
            players = [each for each in players if (game.version, kind, each.pk) not in self._told]
            self._told |= {(game.version, kind, each.pk) for each in players}
        gather = outbox.gather_for(game.clock_seconds)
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
                writes.insert(event)
            if self.game.has_started and (self.game.club_id or self.game.has_feed):
                feeds.tell_of_play(self.game, self.people, after_seq=self._events[0].seq - 1)
            self._events = []
            self.game.updated_at = self.now
            self.announce()
        self._save_rounds()
        self._stored = _save_changes(self.game, self._stored)
        if self.game.due_at and self.game.due_at <= self.now:
            run_soon("clock.tick", self.game.pk)

    def announce(self) -> None:
        game = self.game
        topics = [changes.game_topic(game.pk), *self.players_topics]
        changes.announce("game", topics, game=game.pk, version=game.version, last_seq=game.last_seq)

    def saved_view(self) -> GameView:
        self.save()
        return self.view()

    def _save_rounds(self) -> None:
        """Writes only the rounds that changed, so a move costs the same however many are open."""
        stored, still_open = self._stored_rounds, {each.number for each in self.rounds}
        if closed := [each["id"] for number, each in stored.items() if number not in still_open]:
            OpenRound.objects.filter(pk__in=closed).delete()
        self._stored_rounds = {
            each.number: _save_changes(each, stored[each.number]) if each.pk else _save_new(each)
            for each in self.rounds
        }

    def _deal_of(self, round_number: int) -> Deal:
        if round_number not in self._deals:
            first = min(each.number for each in self.rounds)
            self._deals |= {each.round: each for each in _deals_from(self.game.pk, first)}
        return self._deals[round_number]

    def _commitments_and_cups(self, numbers: Sequence[int], seat: int | None) -> Peeked:
        return {
            deal.round: (deal.commitment, () if seat is None else tuple(sorted(deal.cups[seat])))
            for deal in map(self._deal_of, numbers)
        }


@prepared
def _deals_from(game_id: str, first_round: int) -> QuerySet[Deal]:
    return Deal.objects.filter(game=game_id, round__gte=first_round)


def _snapshot(row: Game | OpenRound) -> dict[str, Any]:
    """A row's columns. JSON is kept as text, since it can be changed in place."""
    values = ((each.attname, getattr(row, each.attname)) for each in row._meta.concrete_fields)
    return {name: repr(each) if isinstance(each, dict | list) else each for name, each in values}


def _save_changes(row: Game | OpenRound, stored: dict[str, Any]) -> dict[str, Any]:
    now = _snapshot(row)
    writes.update(row, [name for name in now if now[name] != stored[name]])
    return now


def _save_new(row: OpenRound) -> dict[str, Any]:
    writes.insert(row)
    return _snapshot(row)


def _as_row(game: Game, state: State) -> Deal:
    deal = state.deal
    secrets = {"cups": deal.cups, "salt": deal.salt, "commitment": deal.commitment}
    return Deal(game=game, round=state.position.round, **secrets)


def _as_dealt(deal: Deal) -> SealedCups:
    return SealedCups(tuple(map(tuple, deal.cups)), deal.salt)
