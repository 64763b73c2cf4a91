"""What happens with nobody looking: bots' moves, reminders and time-outs."""

import logging
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games.actions import deadlines
from games.actions.table import Table
from games.background import run_soon
from games.bots.levels import STAND_IN, STRATEGIES
from games.choices import OnTimeout
from games.engine import play
from games.engine.state import SeatView
from games.models import Game, Seat
from games.notifications.models import Kind

logger = logging.getLogger(__name__)

SWEEP_BATCH = 100
RETRY_BROKEN_GAME = timedelta(minutes=1)


def sweep() -> None:
    """Does the work that is due, longest overdue first."""
    due = Game.objects.filter(due_at__lte=timezone.now())
    batch = list(due.order_by("due_at").values_list("pk", flat=True)[:SWEEP_BATCH])
    for game_id in batch:
        try:
            tick(game_id=game_id)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("The clock failed on game %s, and will try it again", game_id)
            due.filter(pk=game_id).update(due_at=timezone.now() + RETRY_BROKEN_GAME)
    if len(batch) == SWEEP_BATCH:
        run_soon("clock.sweep")


@transaction.atomic
def tick(*, game_id: str) -> None:
    """Does what is due in one game, if anything still is once its lock is held."""
    table = Table.lock(game_id)
    game = table.game
    if game.turn is None or game.turn_started_at is None:
        return
    if game.due_at is None or game.due_at > table.now:
        return
    seat = table.seats[game.turn]
    alarm = deadlines.latest_alarm(game.turn_started_at, game.deadline, now=table.now)
    if seat.bot:
        table.take(_bot_step(table, seat, seat.bot))
    elif alarm is Kind.TIMEOUT:
        _time_out(table, seat)
    else:
        if alarm:
            table.notify(alarm, [seat])
        game.due_at = deadlines.next_alarm(game.turn_started_at, game.deadline, after=table.now)
    table.save()


def _time_out(table: Table, seat: Seat) -> None:
    table.notify(Kind.TIMEOUT, [seat])
    if table.game.on_timeout == OnTimeout.FORFEIT:
        step = play.resign(table.state(), seat.number, table.dealer)
    else:
        step = _bot_step(table, seat, STAND_IN)
    table.take(step, timed_out=True)


def _bot_step(table: Table, seat: Seat, level: str) -> play.Step:
    state = table.state()
    view = SeatView(state.position, seat.number, state.deal.cups[seat.number])
    return play.play(state, seat.number, STRATEGIES[level](view, table.chance), table.dealer)
