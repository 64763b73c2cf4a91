"""The seats at a table, as everyone sees them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from games.accounts.models import Player
from games.engine.state import Position
from games.models import Game, Seat
from games.values.emblems import Emblem
from games.values.lookalikes import told_apart


@dataclass(frozen=True, slots=True)
class PublicSeat:
    seat: int
    player: str | None
    name: str
    """Numbered, if an earlier arrival has a name that looks the same."""
    given_name: str
    bot: str | None
    dice_count: int
    away: bool
    place: int | None
    emblem: Emblem = Emblem.numbered(0)  # noqa: RUF009 - it is frozen


def public_seats(
    game: Game, seats: Iterable[Seat], position: Position | None
) -> tuple[PublicSeat, ...]:
    now, arrivals = timezone.now(), sorted(seats, key=lambda seat: (not seat.bot, seat.pk))
    labels = dict(zip(arrivals, told_apart(seat.name for seat in arrivals), strict=True))
    return tuple(
        PublicSeat(
            seat=seat.number,
            player=seat.player.public_id if seat.player else None,
            name=labels[seat],
            given_name=seat.name,
            bot=seat.bot or None,
            dice_count=position.dice[seat.number] if position else game.rules.dice,
            away=seat.is_absent(game, now),
            place=position.place(seat.number) if position else None,
            emblem=seat.emblem,
        )
        for seat in seats
    )


def host_of(seats: Iterable[Seat]) -> int | None:
    return next((seat.number for seat in seats if seat.is_host), None)


def heir_to(seat: Seat, game: Game, seats: Iterable[Seat]) -> Player | None:
    """Whoever now holds the seat's place in its club, if that is not who sits in it."""
    if seat.member is None or game.rated or game.ended_at:
        return None
    holder = seat.member.player
    is_seated = any(each.player_id == holder.pk for each in seats)
    return holder if holder.is_active and not (holder.is_banned or is_seated) else None
