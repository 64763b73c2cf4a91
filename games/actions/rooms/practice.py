"""A game against bots, in one step."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.rooms import lifecycle, seating, setup
from games.actions.rooms.table_settings import Settings
from games.bots.levels import NAMES
from games.projections.game import GameView
from games.values.tables import Status

LEVELS = ("easy", "normal")


@transaction.atomic
def start_practice(*, player: Player, key: str = "", against: str | None = None) -> GameView:
    """Starts a game against one bot of the level `against`, or else an easy and a normal one."""
    name = _("Against %(name)s") % {"name": NAMES[against][0]} if against else _("Against the bots")
    settings: Settings = {"clock": {"turn_seconds": None}}
    game = setup.create_game(host=player, settings=settings, key=key, name=name)
    if game.status != Status.WAITING:
        return game
    for level in [against] if against else LEVELS:
        seating.add_bot(game_id=game.id, host=player, level=level)
    # The player always opens, or the bots could finish a round before a newcomer has moved.
    return lifecycle.start(game_id=game.id, host=player, opener=game.host)
