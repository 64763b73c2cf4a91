"""Everything that the site holds about one player, for them to take away."""

from typing import Any

from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.models import Message, Seat
from games.moderation.models import Report
from games.notifications.models import Notification
from games.projections.export import game_as_data
from games.projections.game import view_game

FORMAT, FORMAT_VERSION = "dudo-player", 1

_SETTINGS = (
    *("name", "username", "created_at", "last_login", "last_seen", "language", "time_zone"),
    *("face_names", "odds_hint", "quiet_from", "quiet_until", "topics_off", "holiday_until"),
    "rating",
)


def personal_data(player: Player) -> dict[str, Any]:
    """No secret that would sign anyone in, and no cup but their own and those lifted."""
    said = Message.objects.filter(player=player).order_by("pk")
    reports = Report.objects.filter(reporter=player).order_by("pk")
    notices = Notification.objects.filter(player=player).order_by("pk")
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "id": player.public_id,
        "email": address_of(player),
        "account": {field: getattr(player, field) for field in _SETTINGS},
        "browsers": list(player.browsers.values("name", "last_seen")),
        "push_devices": list(player.devices.values("created_at")),
        "tokens": list(player.tokens.values("name", "scope", "created_at", "last_used")),
        "holidays": list(player.holidays.values("starts_at", "days")),
        "blocked": list(player.blocks.values_list("blocked__public_id", flat=True)),
        "sanctions": list(
            player.sanctions.values("kind", "reason", "created_at", "until", "lifted_at")
        ),
        "reports": list(reports.values("game", "about", "reason", "created_at", "resolved_at")),
        "notices": list(notices.values("kind", "game", "detail", "created_at", "read_at")),
        "messages": list(said.values("game", "text", "taunt", "hidden", "at")),
        "games": [
            _game(seat, player) for seat in player.seats.select_related("game").order_by("pk")
        ],
    }


def _game(seat: Seat, player: Player) -> dict[str, Any]:
    game = view_game(seat.game_id, player)
    mine = {"seat": seat.number, "dice": game.you and game.you.dice, "notes": seat.notes}
    return game_as_data(game) | {"you": mine | {"plan": seat.plan}}
