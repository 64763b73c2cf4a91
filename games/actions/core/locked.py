"""A game under its lock, and all that one transaction has done to it so far."""

from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime
from random import Random
from typing import Any

from django.db.models import QuerySet
from django.forms import model_to_dict
from django.utils import timezone

from games.accounts.models import Player
from games.engine.deal import Cup, SealedCups, dealer_from
from games.engine.events import Reveal, RoundStarted, marked
from games.engine.plans import Plan
from games.engine.play import Step
from games.engine.replay import replay
from games.engine.state import SeatView, State
from games.models import Event, Game, Seat
from games.models.deal import Deal
from games.notifications import feeds, outbox
from games.notifications.models import Kind
from games.plumbing import changes
from games.plumbing.background import run_soon
from games.plumbing.prepared import prepared
from games.projections.events import events_after
from games.projections.game import GameView, project
from games.values.events import StoryEvent


class LockedGame:
    """Collects a change, and saves its state, events, deadline and notices together."""

    def __init__(self, game: Game, seats: list[Seat], actor: Player | None, chance: Random) -> None:
        self.game = game
        self.seats = seats
        self.actor = actor
        self.chance = chance
        self.dealer = dealer_from(chance)
        self.now: datetime = timezone.now()
        self._events: list[Event] = []
        self._stored = deepcopy(model_to_dict(game))
        self._latest_deal: Deal | None = None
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
        """The seats of the people who still hold dice."""
        position = self.game.position
        return [seat for seat in self.people if position and position.dice[seat.number]]

    @property
    def people_present(self) -> list[Seat]:
        """The seats of the people who hold dice and are neither away nor on holiday."""
        return [seat for seat in self.people_in if not self.is_absent(seat)]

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

    @property
    def seat_in_turn(self) -> Seat:
        if self.game.turn is None:
            raise ValueError(f"Nobody is in turn at game {self.game.pk}")
        return self.seats[self.game.turn]

    @property
    def yet_to_accept(self) -> list[Seat]:
        """The seats that a rematch is keeping for players who have not accepted it yet."""
        return [seat for seat in self.seats if seat.yet_to_accept]

    # The game so far

    def state(self) -> State:
        position = self.game.position
        if position is None:
            raise ValueError(f"Game {self.game.pk} has no position")
        return State(position, _as_dealt(self._deal_of(position.round)))

    def replayed(self) -> State:
        """Rebuilds the state from the events and the deals, ignoring the stored position."""
        deals = Deal.objects.filter(game=self.game).order_by("round")
        return replay(self.game.rules, self.story(), map(_as_dealt, deals))

    def seat_view(self, seat: Seat) -> SeatView:
        state = self.state()
        return SeatView(state.position, seat.number, state.deal.cups[seat.number])

    def view(self) -> GameView:
        """The actor's view. It is made under the lock, so it cannot include a bot's reply."""
        return project(self.game, self.seats, self.actor, self._commitment_and_cup)

    def story(self) -> list[dict[str, Any]]:
        unsaved = [{"type": e.type, "round": e.round, **e.details} for e in self._events]
        return [event.flat() for event in events_after(self.game.pk)] + unsaved

    # Changes

    def keep(self, step: Step, *, by_the_clock: bool, removed: bool) -> None:
        """Makes an engine step the game's new position."""
        game, deal = self.game, step.state.deal
        game.version += 1
        game.state = step.state.position.to_json()
        for event in step.events:
            self.tell(marked(event, by_the_clock=by_the_clock, removed=removed))
            if isinstance(event, Reveal):
                game.reveal_seq = game.last_seq
            elif isinstance(event, RoundStarted):
                secrets = {"cups": deal.cups, "salt": deal.salt, "commitment": event.commitment}
                self._latest_deal = Deal(game=game, round=event.round, **secrets)
                self._latest_deal.save()

    def tell(self, event: StoryEvent) -> None:
        """Adds to the game's story."""
        self.game.last_seq += 1
        self._events.append(
            Event(
                game=self.game,
                seq=self.game.last_seq,
                version=self.game.version,
                round=event.round or self.round_number,
                type=event.type,
                details=event.details(),
                at=self.now,
                actor=self.actor,
            )
        )

    def notify(
        self, kind: Kind, seats: Iterable[Seat], detail: dict[str, Any] | None = None
    ) -> None:
        players = [seat.player for seat in seats if seat.player]
        game = self.game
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
            Event.objects.bulk_create(self._events)
            if self.game.has_started and (self.game.club_id or self.game.has_feed):
                feeds.tell_of_play(self.game, self.people, after_seq=self._events[0].seq - 1)
            self._events = []
            self.game.updated_at = self.now
            self.announce()
        fields = model_to_dict(self.game)
        self.game.save(update_fields=[f for f, value in fields.items() if value != self._stored[f]])
        self._stored = deepcopy(fields)
        if self.game.due_at and self.game.due_at <= self.now:
            run_soon("clock.tick", self.game.pk)

    def announce(self) -> None:
        game = self.game
        topics = [changes.game_topic(game.pk), *self.players_topics]
        changes.announce("game", topics, game=game.pk, version=game.version, last_seq=game.last_seq)

    def saved_view(self) -> GameView:
        self.save()
        return self.view()

    def _deal_of(self, round_number: int) -> Deal:
        if self._latest_deal is None or self._latest_deal.round != round_number:
            [self._latest_deal] = _deal(self.game.pk, round_number)
        return self._latest_deal

    def _commitment_and_cup(self, round_number: int, seat: int | None) -> tuple[str, Cup]:
        deal = self._deal_of(round_number)
        return deal.commitment, () if seat is None else tuple(sorted(deal.cups[seat]))


@prepared
def _deal(game_id: str, round_number: int) -> QuerySet[Deal]:
    return Deal.objects.filter(game=game_id, round=round_number)


def _as_dealt(deal: Deal) -> SealedCups:
    return SealedCups(tuple(map(tuple, deal.cups)), deal.salt)
