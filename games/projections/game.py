"""A game as one viewer sees it. What is not copied in here cannot be shown."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from datetime import UTC, datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.engine.plans import Plan, suggest
from games.engine.rules import Rules
from games.engine.score import Score
from games.engine.state import Position, SeatView
from games.engine.styles import STYLES, in_style
from games.identifiers import is_id
from games.models import Game, OpenRound, Seat
from games.plumbing.prepared import prepared
from games.projections.access import admitted_to, visible_game
from games.projections.cups import commitments_and_cups
from games.projections.events import EventView, event_at
from games.projections.pauses import Paused
from games.projections.rounds import Hand, Peek, Round, open_rounds
from games.projections.seats import PublicSeat, host_of, public_seats
from games.values.clocks import Clock
from games.values.tables import Origin, Status


@dataclass(frozen=True, slots=True)
class You(Hand):
    """The viewer's seat, and their hand in the round that the view shows."""

    _: KW_ONLY
    seat: int
    seen_seq: int
    seen_message: int
    looked_at: datetime | None
    is_muted: bool
    looked_round: int | None
    has_passed_on: bool = False
    holiday_until: datetime | None = None


@dataclass(frozen=True, slots=True)
class GameView:
    id: str
    name: str
    status: str
    version: int
    last_seq: int
    preset: str | None
    rules: Rules
    clock: Clock
    visibility: str
    max_players: int
    hints: bool
    rated: bool
    series: str
    rematch: str | None
    last_message: int
    edition: int
    host: int | None
    invite: str | None
    seats: tuple[PublicSeat, ...]
    open_rounds: tuple[Round, ...]
    round: Round | None
    """The open round that is shown: at first, the one that is most urgent for the viewer."""
    paused: Paused | None
    you: You | None
    last_reveal: EventView | None
    winner: int | None
    score: Score | None
    bell_at: datetime | None
    starts_when_full: bool = False
    chosen_pace: str = ""
    chosen_preset: str = ""
    club: str | None = None
    leg: int | None = None
    origin: str = Origin.TABLE

    @property
    def position(self) -> Position | None:
        return self.round.position if self.round else None

    @property
    def ends_by(self) -> datetime | None:
        """The latest possible end: the game's bell, or that of the last round that there can be."""
        if not (self.bell_at and self.score and self.clock.round_seconds):
            return self.bell_at
        rounds = self.score.most_rounds_left
        later = timedelta(seconds=self.clock.round_seconds)
        return self.bell_at + later * (rounds - 1) if rounds else None

    @property
    def is_finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def winners(self) -> list[PublicSeat]:
        """Everyone in first place, once the game has finished."""
        return [seat for seat in self.seats if self.is_finished and seat.place == 1]

    @property
    def rounds_dealt(self) -> int:
        return self.score.dealt if self.score else 0

    def showing(self, number: int | None) -> "GameView":
        """The same view, turned to another open round. It is unchanged if there is none such."""
        for each in self.open_rounds:
            if each.number == number:
                hand = {name: getattr(each.you, name) for name in _HAND} if each.you else {}
                return replace(self, round=each, you=self.you and replace(self.you, **hand))
        return self

    def awaits_me_in(self, current: Round) -> bool:
        """Whether the viewer must move in person, and not through their plan or the stand-in."""
        hand, is_here = current.you, self.you and not self.seats[self.you.seat].absent
        return bool(is_here and hand and hand.legal and not hand.plan_is_due)

    @property
    def cups_waiting(self) -> list[Round]:
        """The rounds that wait for the viewer's move, the nearest deadline first."""
        mine = filter(self.awaits_me_in, self.open_rounds)
        return sorted(mine, key=lambda each: (each.deadline or _NEVER, each.version, each.number))

    @property
    def is_mine_to_host(self) -> bool:
        return self.you is not None and self.you.seat == self.host

    @property
    def awaits_my_move(self) -> bool:
        return self.round is not None and self.awaits_me_in(self.round)

    @property
    def has_started(self) -> bool:
        return self.score is not None

    @property
    def rivals(self) -> list[PublicSeat]:
        """The players other than the viewer, without the bots."""
        mine = self.you.seat if self.you else None
        return [seat for seat in self.seats if seat.player and seat.seat != mine]

    @property
    def waits_for_a_live_rival(self) -> bool:
        return self.origin == Origin.SEEK and self.status == Status.WAITING and self.clock.is_brief

    @property
    def yet_to_accept(self) -> list[PublicSeat]:
        """Those for whom a rematch or a challenge is keeping a seat."""
        return [seat for seat in self.seats if seat.yet_to_accept]

    @property
    def free_seats(self) -> int:
        return self.max_players - len(self.seats)

    @property
    def seat_view(self) -> SeatView | None:
        """What the viewer knows of the round that is shown, if they hold dice in it."""
        if self.position and self.you and self.you.dice:
            return SeatView(self.position, self.you.seat, self.you.dice)
        return None

    @property
    def suggested_plan(self) -> Plan | None:
        """The suggestion is made from the odds, so a table without hints gets none."""
        mine = self.seat_view
        return suggest(mine) if mine and self.hints else None

    @property
    def styled_plans(self) -> dict[str, Plan] | None:
        mine = self.seat_view
        return {style: in_style(style, mine) for style in STYLES} if mine and self.hints else None


_HAND = tuple(each.name for each in fields(Hand))
_NEVER = datetime.max.replace(tzinfo=UTC)


def view_game(game_id: str, viewer: Player | None, invite: str = "") -> GameView:
    rounds = _rounds_with_their_game(game_id) if is_id(game_id) else []
    if not rounds:
        return view_of(visible_game(game_id, viewer, invite), viewer)
    game = rounds[0].game
    seats = _seats_to_show(game.pk)
    if not any(viewer and seat.player_id == viewer.pk for seat in seats):
        admitted_to(game, viewer, invite)
    return _as_stored(game, rounds, seats, viewer)


def as_a_spectator(seen: GameView) -> GameView:
    return view_of(Game.objects.get(pk=seen.id), None)


def view_of(game: Game, viewer: Player | None) -> GameView:
    """Reads a game without its lock. This checks no access."""
    rounds = _rounds_with_their_game(game.pk) if game.is_in_play else []
    if game.is_in_play:
        # A move may have come in between, so the game is taken from the same read as its rounds.
        game = rounds[0].game if rounds else Game.objects.get(pk=game.pk)
    return _as_stored(game, rounds, seats_of(game), viewer)


def _as_stored(
    game: Game, rounds: Sequence[OpenRound], seats: Sequence[Seat], viewer: Player | None
) -> GameView:
    """Seats must be read after the rounds, so that neither a shuffle nor a seat that passes on at
    a new deal can hand the viewer another player's cup.
    """
    return project(game, rounds, seats, viewer, partial(commitments_and_cups, game.pk))


def rounds_of(game: Game) -> list[OpenRound]:
    return _rounds(game.pk) if game.is_in_play else []


@prepared
def _rounds(game_id: str) -> QuerySet[OpenRound]:
    return OpenRound.objects.filter(game=game_id)


@prepared
def _rounds_with_their_game(game_id: str) -> QuerySet[OpenRound]:
    return OpenRound.objects.filter(game=game_id).select_related("game")


def seats_of(game: Game) -> list[Seat]:
    return _seats(game.pk)


@prepared
def _seats(game_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(game=game_id).select_related("player")


@partial(prepared, rows_kept=1024)
def _seats_to_show(game_id: str) -> QuerySet[Seat]:
    """After a move, every screen at the table reads the same seats."""
    return Seat.objects.filter(game=game_id).select_related("player", "member")


def project(
    game: Game, rows: Sequence[OpenRound], seats: Sequence[Seat], viewer: Player | None, peek: Peek
) -> GameView:
    score = game.score
    mine = next((seat for seat in seats if viewer and seat.player_id == viewer.pk), None)
    you = _you(game, mine) if mine else None
    rounds = open_rounds(game, score, rows, mine, peek) if score and game.is_in_play else ()
    view = GameView(
        id=game.pk,
        name=game.title,
        status=game.status,
        version=game.version,
        last_seq=game.last_seq,
        preset=game.preset or None,
        rules=game.rules,
        clock=game.clock,
        visibility=game.visibility,
        max_players=game.max_players,
        hints=game.hints,
        rated=game.rated,
        series=game.series,
        rematch=game.rematch_id if you else None,
        last_message=game.last_message if you else 0,
        host=host_of(seats),
        invite=game.invite if you else None,
        edition=game.edition,
        seats=public_seats(game, seats, score),
        open_rounds=rounds,
        round=None,
        paused=Paused.of(game, rows, seats, mine),
        you=you,
        last_reveal=event_at(game.pk, game.reveal_seq) if game.reveal_seq else None,
        winner=score.winner if score else None,
        score=score,
        bell_at=game.bell_at,
        starts_when_full=game.starts_when_full,
        chosen_pace=game.chosen_pace,
        chosen_preset=game.chosen_preset,
        club=game.club_id,
        leg=game.leg,
        origin=game.origin,
    )
    return view.showing(game.round_for(you.seat if you else None, rows).number) if rounds else view


def _you(game: Game, mine: Seat) -> You:
    is_in = game.is_in_play and mine.number not in game.seats_gone
    return You(
        seat=mine.number,
        seen_seq=mine.seen_seq,
        seen_message=mine.seen_message,
        looked_at=mine.looked_at,
        is_muted=mine.is_muted,
        looked_round=mine.looked_round,
        has_passed_on=is_in and mine.has_passed_on(game),
        holiday_until=mine.holiday_end(game, timezone.now()) if is_in else None,
    )
