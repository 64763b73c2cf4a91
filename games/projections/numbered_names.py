"""Names that look alike at one table or in one club. Whoever had the name there first keeps it."""

from collections.abc import Iterable
from datetime import datetime

from games.accounts.models import Player
from games.models import Game, Member, Seat
from games.values.lookalikes import told_apart


def names_of_seats(game: Game, seats: Iterable[Seat]) -> dict[Seat, str]:
    """Bots come first. A waiting room goes by arrival alone, since its host sees who comes."""
    in_order = sorted(seats, key=lambda seat: (not seat.bot, seat.pk))
    if started_at := game.started_at:
        in_order.sort(key=lambda seat: _named_since(seat.player, started_at))
    return dict(zip(in_order, told_apart(seat.name for seat in in_order), strict=True))


def names_of_members(members: Iterable[Member]) -> dict[Member, str]:
    """Those who have left come last."""
    in_order = sorted(
        members,
        key=lambda each: (bool(each.left_at), _named_since(each.player, each.joined_at), each.pk),
    )
    return dict(zip(in_order, told_apart(map(str, in_order)), strict=True))


def _named_since(player: Player | None, arrival: datetime) -> datetime:
    return max(arrival, player.renamed_at) if player and player.renamed_at else arrival
