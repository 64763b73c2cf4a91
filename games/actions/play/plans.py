"""Setting a secret plan. Other players learn nothing, except that an away player is back."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import turns
from games.actions.play import absence, talk
from games.actions.table import Table
from games.engine.legal import IllegalMoveError, check_move
from games.engine.plans import Plan, Planner
from games.engine.state import SeatView
from games.models import Seat
from games.moderation.standing import require_may_speak, why_silenced
from games.plumbing import changes, limits
from games.projections.game import GameView
from games.values.refusals import Code, RefusedError, invalid
from games.values.tables import Status
from games.wording.faults import explain_illegal_move

LINE_TO_MOVE_SECONDS = (1.5, 4)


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
    view = table.seat_view(seat, current)
    orders = plan if isinstance(plan, Plan) else plan(view)
    _require_a_legal_opening(orders, view)
    if orders.say:
        require_may_speak(player)
        limits.MESSAGES.spend(player.pk)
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


def say_what_was_planned(table: Table, seat: Seat, round_number: int) -> None:
    """Posts the plan's line of talk, once. It is dropped if its player has been muted since."""
    plan = seat.plan_for(round_number)
    if plan and plan.say and seat.player:
        seat.plans = {**(seat.plans or {}), str(round_number): replace(plan, say="").to_json()}
        seat.save(update_fields=["plans"])
        if not why_silenced(seat.player):
            # By hand a line comes some seconds before its move. Equal times would mark the plan.
            earlier = timedelta(seconds=table.chance.uniform(*LINE_TO_MOVE_SECONDS))
            talk.post(table, seat.player, text=plan.say, at=table.now - earlier)


def _require_a_legal_opening(plan: Plan, view: SeatView) -> None:
    """An opening that can no longer be made is let through, since a bid may just have come."""
    position = view.position
    if plan.opening and not position.bids and position.turn == view.seat:
        try:
            check_move(position, view.seat, plan.opening)
        except IllegalMoveError as error:
            raise invalid(
                "opening", explain_illegal_move(error.fault, position, plan.opening)
            ) from None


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
