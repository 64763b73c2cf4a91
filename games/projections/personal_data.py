"""Everything that the site holds about one player, for them to take away."""

from collections.abc import Iterator
from typing import Any

from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.models import Seat
from games.plumbing.batches import keys_in_batches
from games.projections.export import game_as_data
from games.projections.game import view_game
from games.projections.player_rows import PLAYER_ROWS, Download, Rows

FORMAT, FORMAT_VERSION = "dudo-player", 1

_SETTINGS = (
    *("name", "username", "created_at", "last_login", "last_seen", "language", "time_zone"),
    *("face_names", "odds_hint", "quiet_from", "quiet_until", "topics_off", "holiday_until"),
    *("rating", "animal", "colour", "talk_notices", "is_program", "challenges_from"),
)


def in_parts(player: Player) -> dict[str, Any]:
    """Returns the download. It holds no sign-in secret, and no hidden cup but the player's own.

    Each list is an iterator, which reads its rows as they are asked for.
    """
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "id": player.public_id,
        "email": address_of(player),
        "account": {field: getattr(player, field) for field in _SETTINGS},
        **{
            rows.download.key: _listed(rows, rows.download, player)
            for rows in PLAYER_ROWS
            if rows.download
        },
        "games": (
            _game(seat, player)
            for batch in keys_in_batches(player.seats.all(), size=20)
            for seat in player.seats.filter(pk__in=batch).order_by("pk")
        ),
    }


def _listed(rows: Rows, download: Download, player: Player) -> Iterator[Any]:
    mine, fields = rows.of(player).filter(download.only), download.fields.split()
    for batch in keys_in_batches(mine):
        found = mine.filter(pk__in=batch).order_by("pk")
        yield from found.values_list(*fields, flat=True) if download.flat else found.values(*fields)


def _game(seat: Seat, player: Player) -> dict[str, Any]:
    game = view_game(seat.game_id, player)
    mine = {"seat": seat.number, "dice": game.you and game.you.dice, "notes": seat.notes}
    cups = {each.number: each.you.dice for each in game.open_rounds if each.you and each.you.dice}
    plans = seat.plans or {}
    secrets = {"plan": plans.get(str(seat.plan_round)), "plans": plans, "cups": cups}
    return game_as_data(game) | {"you": mine | secrets}
