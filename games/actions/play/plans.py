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
    if (current := table.open_round(round_number)) is None:
        detail = _("That plan was for other dice. Round %(round)d is not in play.")
        raise RefusedError(Code.STALE_VERSION, detail % {"round": round_number})
    if seat not in table.people_in:
        raise RefusedError(Code.WRONG_STATUS, _("You can plan only while you are at the table."))
    orders = plan if isinstance(plan, Plan) else plan(table.seat_view(seat, current))
    seat.plans = _still_wanted(table, seat) | {str(round_number): orders.to_json()}
    seat.plan_round = round_number
    seat.save(update_fields=["plans", "plan_round"])
    if seat.away:
        absence.note_presence(table, seat)
        turns.arrange(table)
    return _taken_up(table, seat, player)


@transaction.atomic
def drop_plan(*, game_id: str, player: Player, round_number: int | None = None) -> GameView:
    """Drops the plan for one round, or for every round if none is named."""
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    kept = _still_wanted(table, seat) if round_number else {}
    kept.pop(str(round_number), None)
    seat.plans = kept or None
    seat.save(update_fields=["plans"])
    return _taken_up(table, seat, player)


def _still_wanted(table: Table, seat: Seat) -> dict[str, object]:
    stored = (seat.plans or {}).items()
    return {number: plan for number, plan in stored if table.open_round(int(number))}


def _taken_up(table: Table, seat: Seat, player: Player) -> GameView:
    """Saves the change. If it is the seat's turn, the new plan replaces the one cued."""
    for current in table.rounds_on(seat):
        was_cued = current.plan_at is not None
        if not turns.cue_plan(table, current) and was_cued:
            turns.call_to_the_turn(table, current)
        turns.reschedule(table)
    table.save()
    changes.announce("plan", [changes.player_topic(player.public_id)], game=table.game.pk)
    return table.view()
