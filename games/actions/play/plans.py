"""Setting a secret plan. Other players learn nothing, except that an away player is back."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import turns
from games.actions.play import absence
from games.actions.table import Table
from games.engine.plans import Plan, Planner
from games.models import Seat
from games.plumbing import changes
from games.projections.game import GameView
from games.values.refusals import Code, RefusedError
from games.values.tables import Status


@transaction.atomic
def set_plan(*, game_id: str, player: Player, round_number: int, plan: Plan | Planner) -> GameView:
    """If `plan` is a planner, it is called with the player's view once the game is locked."""
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    table.require_status(Status.PLAYING)
    if round_number != table.round_number:
        detail = _("That plan was for other dice. It is round %(round)d now.")
        raise RefusedError(Code.STALE_VERSION, detail % {"round": table.round_number or 0})
    if seat not in table.people_in:
        raise RefusedError(Code.WRONG_STATUS, _("You can plan only while you are at the table."))
    orders = plan if isinstance(plan, Plan) else plan(table.seat_view(seat))
    seat.plan, seat.plan_round = orders.to_json(), round_number
    seat.save(update_fields=["plan", "plan_round"])
    if seat.away:
        absence.note_presence(table, seat)
        turns.arrange(table)
    return _taken_up(table, seat, player)


@transaction.atomic
def drop_plan(*, game_id: str, player: Player) -> GameView:
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    seat.plan = None
    seat.save(update_fields=["plan"])
    return _taken_up(table, seat, player)


def _taken_up(table: Table, seat: Seat, player: Player) -> GameView:
    """Saves the change. If it is the seat's turn, the new plan replaces the one cued."""
    if table.game.is_in_play and table.seat_in_turn == seat:
        was_cued = table.game.plan_at is not None
        if not turns.cue_plan(table, seat) and was_cued:
            turns.call_to_the_turn(table, seat)
        turns.reschedule(table)
    table.save()
    changes.announce("plan", [changes.player_topic(player.public_id)], game=table.game.pk)
    return table.view()
