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
from games.models import Game, Seat
from games.notifications.models import ABOUT_A_TURN, OVERTAKEN_BY_THE_NEXT, Kind, Notification
from games.plumbing.prepared import prepared
from games.projections.events import reveals_at
from games.projections.seats import public_seats
from games.values.clocks import Pause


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
    round: int | None = None
    """The round that it is about, at a table with a bell."""
    ending: "Ending | None" = None
    bid: PlacedBid | None = None
    """The one that stands, while its turn is open."""
    winner: str = ""
    you_won: bool = False
    club: str | None = None
    club_name: str = ""

    @property
    def calls_to_a_turn(self) -> bool:
        return self.kind in ABOUT_A_TURN and self.round is None


@dataclass(frozen=True, slots=True)
class Ending:
    """How the round before ended. The names are today's, so none outlives its account."""

    reveal: Reveal
    names: tuple[str, ...]
    wilds: bool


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
    """Oldest first. After one that has since been cleared away, that is all of them."""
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
    current = ~Q(kind__in=ABOUT_A_TURN) | Q(version=F("game__version")) | Q(detail__isnull=False)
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
    """However many name a player, a reveal or a club, that takes four more queries at most."""
    rows = list(found)
    prefetch_related_objects([row.game for row in rows if row.game], "club", "season")
    of_rounds = [row for row in rows if row.game and "round" in (row.detail or {})]
    results = [row for row in rows if row.game and row.kind == Kind.FINISHED]
    seats = defaultdict(list)
    seated = Seat.objects.filter(game__in={row.game_id for row in [*of_rounds, *results]})
    for seat in seated.select_related("player").defer("notes") if of_rounds or results else ():
        seats[seat.game_id].append(seat)
    places = {(row.game_id or "", _reveal_seq(row)) for row in of_rounds}
    reveals = reveals_at(places) if places else {}

    def view(row: Notification) -> Notice:
        if row in of_rounds:
            return _of_a_round(row, seats[row.game_id or ""], reveals)
        return _of_a_result(row, seats[row.game_id or ""]) if row in results else _view(row)

    return list(map(view, rows))


def _of_a_result(row: Notification, seats: list[Seat]) -> Notice:
    assert row.game is not None
    winner = row.game.winner or 0
    name = public_seats(row.game, seats, None)[winner].name
    return replace(_view(row), winner=name, you_won=seats[winner].player_id == row.player_id)


def _standing_bid(game: Game) -> PlacedBid | None:
    """From the raw state, so that a damaged game cannot hide a player's other notices."""
    bids = (game.state or {}).get("bids")
    return PlacedBid(**bids[-1]) if bids else None


def _reveal_seq(row: Notification) -> int:
    return int((row.detail or {}).get("reveal", 0))


def _of_a_round(
    row: Notification, seats: list[Seat], reveals: Mapping[tuple[str, int], Reveal]
) -> Notice:
    game, number = row.game, (row.detail or {})["round"]
    assert game is not None
    is_open = game.is_in_play and (game.state or {}).get("round") == number
    if is_open and row.kind == Kind.REMINDER and (position := game.position):
        is_open = not any(s.player_id == row.player_id and s.took_part_in(position) for s in seats)
    names = tuple(seat.name for seat in public_seats(game, seats, None))
    reveal = reveals.get((game.pk, _reveal_seq(row)))
    return replace(
        _view(row),
        out_of_date=not is_open and row.kind != Kind.OUT,
        deadline=game.deadline if is_open and row.kind != Kind.OUT else None,
        round=number,
        ending=Ending(reveal, names, game.rules.wilds) if reveal else None,
    )


def _view(row: Notification) -> Notice:
    basics = (row.public_id, row.kind, row.created_at, row.read_at is not None, row.detail)
    if (game := row.game) is None:
        return Notice(*basics, club=row.club_id, club_name=row.club.title if row.club else "")
    turn_is_open = game.version == row.version and game.waits_for_a_person
    overtaken: dict[str, bool] = {
        **dict.fromkeys(ABOUT_A_TURN, not turn_is_open),
        Kind.CLOSING: game.paused != Pause.ASLEEP,
        Kind.AWAY: row.kind == Kind.AWAY
        and not game.seats.filter(player=row.player_id, away=True).exists(),
        Kind.PAUSED: not game.paused,
        Kind.JOINED: game.has_started,
        Kind.REMATCH: game.has_started or game.ended_at is not None,
    }
    return Notice(
        *basics,
        game=game.pk,
        game_name=game.title,
        turn_seconds=game.turn_seconds,
        has_bell=game.has_bell,
        bid=_standing_bid(game) if row.kind == Kind.TURN and turn_is_open else None,
        out_of_date=overtaken.get(row.kind, False),
        deadline=game.deadline if row.kind in ABOUT_A_TURN and turn_is_open else None,
    )
