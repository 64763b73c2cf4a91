"""Leaving secret orders. Nothing here touches the game's story or anyone else's stream."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import turns
from games.actions.table import Table
from games.engine.plans import Plan
from games.plumbing import changes
from games.projections.game import GameView
from games.values.refusals import Code, RefusedError
from games.values.tables import Status


@transaction.atomic
def set_plan(*, game_id: str, player: Player, round_number: int, plan: Plan) -> GameView:
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    table.require_status(Status.PLAYING)
    if round_number != table.round_number:
        detail = _("That plan was for other dice. It is round %(round)d now.")
        raise RefusedError(Code.STALE_VERSION, detail % {"round": table.round_number or 0})
    if seat not in table.people_in or table.is_absent(seat):
        raise RefusedError(Code.WRONG_STATUS, _("You can plan only while you are at the table."))
    seat.plan, seat.plan_round = plan.to_json(), round_number
    seat.save(update_fields=["plan", "plan_round"])
    # The turn may have come while the plan was being written.
    if table.seat_in_turn == seat and table.game.timing.is_running and turns.cue_plan(table, seat):
        turns.reschedule(table)
        table.save()
    return _told_to_its_owner(table, player)


@transaction.atomic
def drop_plan(*, game_id: str, player: Player) -> GameView:
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    seat.plan = seat.plan_round = None
    seat.save(update_fields=["plan", "plan_round"])
    return _told_to_its_owner(table, player)


def _told_to_its_owner(table: Table, player: Player) -> GameView:
    changes.announce("plan", [changes.player_topic(player.public_id)], game=table.game.pk)
    return table.view()
