"""A game against bots, in one step."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.rooms import lifecycle, seating, setup
from games.projections.game import GameView
from games.values.tables import Status

LEVELS = ("easy", "normal")


@transaction.atomic
def start_practice(*, player: Player, key: str = "") -> GameView:
    settings: setup.Settings = {"clock": {"turn_seconds": None}}
    game = setup.create_game(host=player, settings=settings, key=key, name=_("Against the bots"))
    if game.status != Status.WAITING:
        return game
    for level in LEVELS:
        seating.add_bot(game_id=game.id, host=player, level=level)
    # The one game with no draw: bots could otherwise finish a round before a newcomer has moved.
    return lifecycle.start(game_id=game.id, host=player, opener=game.host)
