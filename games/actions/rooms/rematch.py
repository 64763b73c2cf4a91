"""The same table again. Everyone keeps their seat, and the deal waits until they have all come."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import locks
from games.actions.rooms import lifecycle, seating
from games.actions.table import Table
from games.identifiers import is_id
from games.models import Game, Member, Seat
from games.moderation.standing import is_blocked, require_may_play
from games.notifications.models import Kind
from games.plumbing import limits
from games.projections.access import has_left
from games.projections.game import GameView
from games.values.refusals import Code, RefusedError
from games.values.tables import Status

CARRIED_OVER = (
    "name",
    "visibility",
    "max_players",
    "preset",
    "options",
    "chosen_preset",
    "chosen_pace",
    "turn_seconds",
    "round_seconds",
    "game_seconds",
    "on_timeout",
    "starts_when_full",
    "hints",
    "rated",
    "series",
    "has_feed",
)


@transaction.atomic
def rematch(*, game_id: str, player: Player) -> GameView:
    """Offers a rematch, or accepts the one on offer."""
    locks.take(lambda: _with_its_rematch(game_id))
    ended = Table.lock(game_id, player)
    ended.require_seat()
    ended.require_status(Status.FINISHED)
    table = Table.lock(ended.game.rematch_id, player) if ended.game.rematch_id else None
    if table is None or table.game.status == Status.CANCELLED:
        table = _offer(ended, player)
        lifecycle.deal_if_everyone_came(table)
    else:
        if table.actors_seat is None:
            table.require_status(Status.WAITING)
            # A player who left the rematch may rejoin it, but not one whom the host removed.
            if not has_left(table.game.pk, player):
                raise RefusedError(Code.FORBIDDEN, _("You cannot join this table."))
        lifecycle.sit_down(table)
    return table.saved_view()


def _with_its_rematch(game_id: str) -> locks.Wanted:
    found = Game.objects.filter(pk=game_id if is_id(game_id) else "")
    rows = list(found.values_list("club", "pk", "rematch"))
    return locks.Wanted(
        {row[0] for row in rows if row[0]}, {game for row in rows for game in row[1:] if game}
    )


def _offer(ended: Table, host: Player) -> Table:
    locks.hold(host, *(seat.player for seat in ended.seats if seat.player))
    require_may_play(host)
    seating.require_room_for_a_table(host)
    limits.NEW_TABLES.spend(host.pk)
    # Only a member opens a table in a club.
    places = Member.objects.filter(club=ended.game.club_id or "", player=host, left_at=None)
    game = Game.objects.create(
        version=0,
        club_id=places.values_list("club", flat=True).first(),
        **{field: getattr(ended.game, field) for field in CARRIED_OVER},
    )
    seating.require_fit_to_rate(game, [host])
    table = Table(game, [], host)
    for seat in _welcome(ended.seats, host):
        seating.add_seat(
            table,
            player=seat.player,
            bot=seat.bot,
            bot_name=seat.bot_name,
            is_host=seat.player == host,
            yet_to_accept=seat.player not in (None, host),
            notes=seat.notes,
        )
    table.notify_others(Kind.REMATCH)
    ended.game.rematch = game
    ended.save()
    ended.announce()
    return table


def _welcome(seats: list[Seat], host: Player) -> list[Seat]:
    """The seats to keep: no deleted or banned player, and no two with a block between them."""
    asked = [host]
    for player in (seat.player for seat in seats if seat.player and seat.player != host):
        at_odds = is_blocked(player, by=asked) or any(
            is_blocked(each, by=[player]) for each in asked
        )
        if player.is_active and not player.is_banned and not at_odds:
            asked.append(player)
    return [seat for seat in seats if seat.player in (None, *asked)]
