"""A player's notices."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, prefetch_related_objects

from games.accounts.models import Player
from games.engine.events import Reveal
from games.engine.moves import PlacedBid
from games.engine.score import Score
from games.engine.state import Position
from games.models import Game, OpenRound, Seat
from games.notifications.models import ABOUT_A_TURN, OVERTAKEN_BY_THE_NEXT, Kind, Notification
from games.plumbing.prepared import prepared
from games.projections.events import last_bids_by_a_stand_in, reveals_at
from games.projections.game import rounds_of, seats_of
from games.projections.pauses import Paused
from games.projections.seats import public_seats
from games.values.clocks import LONGEST_LIVE_TURN, Pause
from games.values.tables import Origin

_ABOUT_MY_END = (Kind.OUT, Kind.FINISHED)
_NAME_A_RIVAL = (Kind.CHALLENGE, Kind.BEGUN)
_ABOUT_MY_SEAT = (*_ABOUT_MY_END, Kind.TIMEOUT, Kind.AWAY, Kind.PAUSED, Kind.DEALT, *_NAME_A_RIVAL)


@dataclass(frozen=True, slots=True)
class Notice:
    id: str
    kind: str
    created_at: datetime
    read: bool
    detail: Mapping[str, Any] | None
    game: str | None = None
    game_name: str = ""
    turn_seconds: int | None = None
    out_of_date: bool = False
    """It asks for something that has since been done, or is no longer wanted."""
    deadline: datetime | None = None
    has_bell: bool = False
    """Whether its table has a bell for each round."""
    cups: int | None = None
    """At a table dealt all at once, how many cups wait now. None at any other table."""
    round: int | None = None
    """The round that it is about, at a table with a bell."""
    ending: "Ending | None" = None
    bid: PlacedBid | None = None
    """The standing bid, while the turn that the notice announces is still open."""
    winners: tuple[str, ...] = ()
    you_won: bool = False
    club: str | None = None
    club_name: str = ""
    forfeits: bool = False
    """Running out of time at its table loses the game."""
    place: tuple[int, int] | None = None
    """The reader's place and the number of players, in a notice that says they have lost."""
    paused: Paused | None = None
    """The pause that it tells of, while that lasts."""
    origin: str = Origin.TABLE
    rival: str = ""
    """The other player in a game of two, while they have a seat."""

    @property
    def is_live(self) -> bool:
        return self.turn_seconds is not None and self.turn_seconds <= LONGEST_LIVE_TURN

    @property
    def calls_to_a_turn(self) -> bool:
        return self.kind in ABOUT_A_TURN and self.round is None


@dataclass(frozen=True, slots=True)
class Ending:
    """How the round before ended. The names are today's, so none outlives its account."""

    reveal: Reveal
    names: tuple[str, ...]
    wilds: bool
    by_my_stand_in: bool = False
    """Whether the stand-in made the bid or the call that cost the reader their last die."""


def notices_of(
    player: Player, *, before: str = "", limit: int, one_a_table: bool = False
) -> list[Notice]:
    """`one_a_table` leaves out each call to play that a later one has overtaken."""
    notices = Notification.objects.filter(player=player).order_by("-pk")
    if one_a_table:
        notices = notices.exclude(_overtaken())
    if before:
        notices = notices.filter(pk__lt=notices.filter(public_id=before).values("pk")[:1])
    return _views(notices.select_related("game", "club")[:limit])


def notices_after(player: Player, after: str, *, limit: int) -> list[Notice]:
    """Lists the notices newer than `after`, oldest first, or all if `after` has been deleted."""
    notices = Notification.objects.filter(player=player).order_by("pk")
    known = notices.filter(public_id=after).values_list("pk", flat=True).first() or 0
    return _views(notices.filter(pk__gt=known).select_related("game", "club")[:limit])


def notice_by_id(notification_id: int) -> Notice | None:
    return next(iter(_views(_notification(notification_id))), None)


def unread_count(player: Player) -> int:
    return sum(_unread(player.pk))


@prepared
def _unread(player_id: int) -> QuerySet[Notification, int]:
    """Leaves out calls to a turn that has since been played."""
    still_open = OpenRound.objects.filter(
        game=OuterRef("game"),
        version__lte=OuterRef("version"),
        game__seats__player=OuterRef("player"),
        game__seats__number=F("turn"),
    )
    current = ~Q(kind__in=ABOUT_A_TURN) | Q(detail__isnull=False) | Exists(still_open)
    unread = Notification.objects.filter(current, ~_overtaken(), player=player_id, read_at=None)
    return unread.values("player").annotate(count=Count("pk")).values_list("count", flat=True)


def _overtaken() -> Q:
    later = Notification.objects.filter(
        game=OuterRef("game"),
        player=OuterRef("player"),
        pk__gt=OuterRef("pk"),
        kind__in=OVERTAKEN_BY_THE_NEXT,
    )
    return Q(Exists(later), kind__in=OVERTAKEN_BY_THE_NEXT)


def last_looked(player: Player, game_id: str) -> datetime | None:
    return next(iter(_looked_at(game_id, player.pk)), None)


@prepared
def _looked_at(game_id: str, player_id: int) -> QuerySet[Seat, datetime | None]:
    return Seat.objects.filter(game=game_id, player=player_id).values_list("looked_at", flat=True)


@prepared
def _notification(notification_id: int) -> QuerySet[Notification]:
    return Notification.objects.filter(pk=notification_id).select_related("game", "club")


def _views(found: Iterable[Notification]) -> list[Notice]:
    """Builds the notices with six more queries at most, however many rows there are."""
    rows = list(found)
    of_clubs = [row.game for row in rows if row.game and row.game.club_id]
    prefetch_related_objects(of_clubs, "club", "season")
    games = {row.game_id for row in rows if _is_of_play(row) or row.kind in _ABOUT_MY_SEAT}
    seats, rounds_at = _seats_and_rounds(
        {row.game for row in rows if row.game and row.game_id in games}
    )
    places = {place for row in rows if (place := _place_of_its_reveal(row))}
    reveals = reveals_at(places) if places else {}
    last_ones = [_place_of_its_reveal(row) for row in rows if row.kind in _ABOUT_MY_END]
    rounds = [(at[0], reveals[at].round) for at in last_ones if at and at in reveals]
    stood_in = last_bids_by_a_stand_in(rounds) if rounds else set()

    def view(row: Notification) -> Notice:
        if (game := row.game) is None or row.game_id not in games:
            return _view(row)
        table = seats[game.pk]
        mine = next((seat for seat in table if seat.player_id == row.player_id), None)
        names = tuple(seat.name for seat in public_seats(game, table, None))
        notice = _for_my_seat(_view(row), game, mine, names)
        waiting = _waiting_for(mine, rounds_at[game.pk])
        if _is_of_a_round(row):
            notice = _of_a_round(notice, game, rounds_at[game.pk], mine)
        elif row.kind in ABOUT_A_TURN:
            notice = _of_a_turn(notice, game, waiting, mine, row.version)
        elif row.kind == Kind.TIMEOUT and game.rules.at_once:
            notice = _with_cups(notice, game, waiting, mine)
        reveal = reveals.get(_place_of_its_reveal(row) or ("", 0))
        if reveal is None or (row.kind == Kind.FINISHED and not _cost_me(reveal, mine, notice)):
            return notice
        is_my_end = row.kind in _ABOUT_MY_END and mine is not None
        bid_was = (game.pk, reveal.round) in stood_in
        by_my_stand_in = is_my_end and _stood_in_for(mine, reveal, for_the_bidder=bid_was)
        return replace(notice, ending=Ending(reveal, names, game.rules.wilds, by_my_stand_in))

    return list(map(view, rows))


def _seats_and_rounds(
    games: set[Game],
) -> tuple[dict[str, list[Seat]], dict[str, list[OpenRound]]]:
    if len(games) == 1:
        # Sending a notice comes this way, so it uses the prepared reads.
        [game] = games
        return {game.pk: seats_of(game)}, {game.pk: rounds_of(game)}
    seats, rounds = defaultdict(list), defaultdict(list)
    for seat in Seat.objects.filter(game__in=games).select_related("player").defer("notes"):
        seats[seat.game_id].append(seat)
    for each in OpenRound.objects.filter(game__in=games):
        rounds[each.game_id].append(each)
    return seats, rounds


def _is_of_a_round(row: Notification) -> bool:
    return row.game is not None and "round" in (row.detail or {})


def _is_of_play(row: Notification) -> bool:
    return row.kind in (*ABOUT_A_TURN, Kind.TIMEOUT) or _is_of_a_round(row)


def _place_of_its_reveal(row: Notification) -> tuple[str, int] | None:
    if row.game is None:
        return None
    is_the_result = row.kind == Kind.FINISHED
    seq = row.game.reveal_seq if is_the_result else (row.detail or {}).get("reveal")
    return (row.game.pk, int(seq)) if seq else None


def _cost_me(reveal: Reveal, mine: Seat | None, notice: Notice) -> bool:
    """Whether a game's last call knocked the reader out. A call for matchsticks never does."""
    losers = [change.seat for change in reveal.changes]
    return bool(reveal.call and mine and mine.number in losers and not notice.you_won)


def _stood_in_for(mine: Seat | None, reveal: Reveal, *, for_the_bidder: bool) -> bool:
    if mine is None or reveal.bid is None:
        return False
    if reveal.caller == mine.number:
        return reveal.stand_in
    return for_the_bidder and reveal.bid.seat == mine.number


def _for_my_seat(notice: Notice, game: Game, mine: Seat | None, names: tuple[str, ...]) -> Notice:
    is_in = bool(game.is_in_play and mine and mine.number not in game.seats_gone)
    if notice.kind in _NAME_A_RIVAL:
        others = [name for seat, name in enumerate(names) if not mine or seat != mine.number]
        return replace(notice, rival=others[0] if others else "")
    if notice.kind == Kind.FINISHED:
        you_won = mine is not None and mine.number == game.winner
        first = tuple(names[seat] for seat in _winners_of(game))
        notice = replace(notice, winners=first, you_won=you_won)
    if notice.kind in _ABOUT_MY_END or (notice.kind == Kind.TIMEOUT and notice.detail):
        place = None if notice.you_won else _place_of(mine, game)
        return replace(notice, place=(place, len(names)) if place else None)
    is_back = notice.kind == Kind.AWAY and not (mine and mine.away)
    is_for_those_in = notice.kind in (Kind.AWAY, Kind.PAUSED, Kind.DEALT)
    is_over = is_back or (is_for_those_in and not is_in)
    return replace(notice, out_of_date=True) if is_over else notice


def _place_of(seat: Seat | None, game: Game) -> int | None:
    score = _score_of(game)
    return score.place(seat.number) if seat and score else None


def _winners_of(game: Game) -> tuple[int, ...]:
    if game.winner is not None:
        return (game.winner,)
    return score.winners if (score := _score_of(game)) else ()


def _score_of(game: Game) -> Score | None:
    """Returns None for a damaged game, so that it cannot break the player's list of notices."""
    try:
        return game.score
    except (LookupError, TypeError, ValueError):
        return None


def _position_of(game: Game, current: OpenRound) -> Position | None:
    try:
        return current.position(game.score) if game.score else None
    except (LookupError, TypeError, ValueError):
        return None


def _of_a_turn(
    notice: Notice, game: Game, waiting: list[OpenRound], mine: Seat | None, version: int
) -> Notice:
    """A call to play holds while any turn that it was sent for is open. Later ones count too."""
    if not any(each.version <= version for each in waiting):
        return replace(notice, out_of_date=True, cups=0 if game.rules.at_once else None)
    if game.rules.at_once:
        return _with_cups(notice, game, waiting, mine)
    position = _position_of(game, waiting[0]) if notice.kind == Kind.TURN else None
    bid = position.standing_bid if position else None
    return replace(notice, deadline=game.deadline_of(waiting[0]), bid=bid)


def _with_cups(notice: Notice, game: Game, waiting: list[OpenRound], mine: Seat | None) -> Notice:
    waiting = waiting if mine and not mine.away else []
    deadlines = filter(None, map(game.deadline_of, waiting))
    return replace(notice, cups=len(waiting), deadline=min(deadlines, default=None))


def _waiting_for(mine: Seat | None, rounds: list[OpenRound]) -> list[OpenRound]:
    return [
        each for each in rounds if mine and each.turn == mine.number and each.waits_for_a_person
    ]


def _of_a_round(notice: Notice, game: Game, rounds: list[OpenRound], mine: Seat | None) -> Notice:
    number = (notice.detail or {})["round"]
    if notice.kind == Kind.OUT:
        return replace(notice, round=number)
    current = next((each for each in rounds if each.number == number), None)
    is_open = current is not None and (notice.kind == Kind.ROUND or not game.paused)
    if is_open and notice.kind == Kind.REMINDER and mine and current:
        position = _position_of(game, current)
        is_open = not (mine.on_holiday or (position and mine.took_part_in(position)))
    deadline = game.bell_at if is_open else None
    return replace(notice, out_of_date=not is_open, deadline=deadline, round=number)


def _view(row: Notification) -> Notice:
    basics = (row.public_id, row.kind, row.created_at, row.read_at is not None, row.detail)
    if (game := row.game) is None:
        return Notice(*basics, club=row.club_id, club_name=row.club.title if row.club else "")
    overtaken: dict[str, bool] = {
        Kind.OPENED: game.has_started or game.ended_at is not None,
        Kind.CLOSING: game.paused != Pause.ASLEEP,
        Kind.PAUSED: game.paused in ("", Pause.ASLEEP),
        Kind.JOINED: game.has_started,
        Kind.CHALLENGE: game.has_started or game.ended_at is not None,
        Kind.BEGUN: game.ended_at is not None,
        Kind.REMATCH: game.has_started or game.ended_at is not None,
    }
    is_my_pause = row.kind == Kind.PAUSED and not overtaken[Kind.PAUSED]
    return Notice(
        *basics,
        game=game.pk,
        game_name=game.title,
        origin=game.origin,
        turn_seconds=game.turn_seconds,
        has_bell=game.has_round_bell,
        forfeits=not game.has_stand_in,
        paused=Paused(game.paused, game.pause_ends_at) if is_my_pause else None,
        out_of_date=overtaken.get(row.kind, False),
    )
