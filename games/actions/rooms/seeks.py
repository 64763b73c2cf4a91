"""Playing whoever else wants the same game, or waiting until somebody does."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import locks
from games.actions.rooms import lapses, lifecycle, setup
from games.actions.rooms.table_settings import Settings
from games.actions.table import Table
from games.engine.events import BidPlaced, Reveal
from games.models import Event, Game, Seat
from games.moderation.standing import may_play, require_may_play
from games.projections.game import GameView
from games.values.pairing import STILL_WAITING
from games.values.presence import STILL_LOOKING
from games.values.refusals import Code, RefusedError
from games.values.tables import Origin, Status

MOST_TRIED = 10
_MOVES = (BidPlaced.type, Reveal.type)


@transaction.atomic
def play_someone(*, player: Player, pace: str) -> tuple[GameView, bool]:
    """Returns the player's table, and whether it is a new one at which they wait."""
    # Two who tap at once have no row in common to lock, and would each become the one who waits.
    locks.guard(locks.PAIRING)
    locks.take(lambda: locks.Wanted(games=set(_tables_for(player, pace)), players={player.pk}))
    locks.hold(player)
    require_may_play(player)
    if player.holiday_end(timezone.now()):
        detail = _("You are on holiday, and would keep a stranger waiting. End it first.")
        raise RefusedError(Code.WRONG_STATUS, detail)
    for game_id in _tables_for(player, pace):
        table = Table.lock(game_id, player)
        if table.actors_seat:
            return _still_here(table), False
        if _is_ready(table):
            lifecycle.sit_down(table)
            return table.saved_view(), False
        # If this wait went on, its player could come back to wait beside somebody else.
        lapses.close(table)
        table.save()
    settings: Settings = {"pace": pace, "max_players": 2, "starts_when_full": True}
    made = setup.create_game(host=player, settings=settings, origin=Origin.SEEK)
    return _still_here(Table.lock(made.id, player)), True


def _tables_for(player: Player, pace: str) -> list[str]:
    """The player's own table if this is a second tap, or else those that they could join."""
    seeks = Game.objects.filter(origin=Origin.SEEK, chosen_pace=pace).order_by("created_at")
    has_moved = Exists(Event.objects.filter(game=OuterRef("pk"), actor=player, type__in=_MOVES))
    just_begun = Q(~has_moved, status=Status.PLAYING, started_at__gt=timezone.now() - STILL_LOOKING)
    mine = seeks.filter(Q(status=Status.WAITING) | just_begun, seats__player=player)
    if own := list(mine.values_list("pk", flat=True)[:1]):
        return own
    at_odds = Q(player__blocks__blocked=player) | Q(player__in=player.blocks.values("blocked"))
    hosts = Seat.objects.filter(game=OuterRef("pk"))
    open_to_them = seeks.filter(
        Exists(hosts.filter(player__is_program=player.is_program)),
        ~Exists(hosts.filter(at_odds)),
        status=Status.WAITING,
    )
    return list(open_to_them.values_list("pk", flat=True)[:MOST_TRIED])


def _is_ready(table: Table) -> bool:
    host = table.seats[0]
    if not (host.player and may_play(host.player)) or host.player.holiday_end(table.now):
        return False
    is_here = host.looked_at is not None and table.now - host.looked_at < STILL_WAITING
    return is_here or not table.game.is_a_live_seek


def _still_here(table: Table) -> GameView:
    if table.game.status == Status.WAITING:
        if table.game.is_a_live_seek:
            table.seats[0].looked_at = table.now
            table.seats[0].save(update_fields=["looked_at"])
        lapses.keep_time(table)
    return table.saved_view()
