"""Who or what is to answer the turn in play, and when the clock next has work to do."""

from datetime import datetime

from games.actions.core import succession
from games.actions.core.locked import LockedGame
from games.engine import plans
from games.models import Seat
from games.notifications.models import Kind
from games.values import quiet_hours
from games.values.clocks import Pause
from games.values.events import Paused, Resumed, Returned, WentAway
from games.values.presence import Absence
from games.values.quiet_hours import QuietHours
from games.values.timing import Timing


def begin(table: LockedGame, seat: int) -> None:
    game = table.game
    game.turn, game.timing = seat, game.timing.for_a_new_turn()
    arrange(table, notice=Kind.TURN)


def arrange(table: LockedGame, *, notice: Kind = Kind.RESUMED, may_round_up: bool = True) -> None:
    """Decides who answers the turn, and pauses or resumes. Call when anyone comes or goes.

    A clock that should keep running is left alone. One that resumes with almost no time left gets
    more, unless `may_round_up` is False because a player chose the moment.
    """
    _tell_of_holidays(table)
    game, seat = table.game, table.seat_in_turn
    pause = _pause_called_for(table)
    is_a_persons = not pause and not seat.bot and _is_waited_for(table, seat)
    if game.timing.is_running and not is_a_persons:
        game.timing = game.timing.stopped(table.now, _quiet_hours(table, seat))
    if pause != game.paused:
        _change_pause(table, pause, may_round_up=may_round_up)
    if pause == Pause.HOLIDAY:
        told, end = game.pause_ends_at, _end_of_the_holiday_pause(table)
        game.timing = game.timing.paused_until(end)
        if told and end > told:
            table.notify(Kind.PAUSED, table.people_present)
    if is_a_persons and not game.timing.is_running:
        _start_clock(table, seat, notice, may_round_up=may_round_up)
    elif not is_a_persons:
        # A holiday stops the clock, but not a plan.
        cue_plan(table, seat)
    reschedule(table)


def reschedule(table: LockedGame) -> None:
    returns = [each.player.holiday_until for each in table.seats if each.on_holiday and each.player]
    due = filter(None, [table.game.timing.next_due(table.now), *returns])
    table.game.due_at = min(due, default=None)


def halt(table: LockedGame) -> None:
    game = table.game
    game.turn, game.due_at, game.timing = None, None, Timing()


def cue_plan(table: LockedGame, seat: Seat) -> bool:
    """Schedules the plan's move after a short delay. Returns False if the plan has none."""
    game, plan = table.game, table.plan_of(seat)
    if plan is None or game.held or seat.away or not plans.answer(plan, table.seat_view(seat)):
        if game.plan_at:
            game.timing = game.timing.without_plan()
        return False
    game.timing = game.timing.with_plan_cued(table.now, game.clock_seconds, table.chance)
    return True


def call_to_the_turn(table: LockedGame, seat: Seat, notice: Kind = Kind.TURN) -> None:
    """Notifies the player in turn. With a bell, only if their plan leaves the move to them."""
    game = table.game
    if not game.timing.is_running:
        return
    if not game.has_bell:
        table.notify(notice, [seat])
        return
    is_ringing = game.deadline is not None and game.deadline <= table.now
    if table.plan_of(seat) and not (is_ringing or table.is_absent(seat)):
        table.notify(Kind.TURN, [seat])


def _is_waited_for(table: LockedGame, seat: Seat) -> bool:
    # With nobody here, stand-ins would finish the game in a second. The bell paces them instead.
    return not table.is_absent(seat) or (table.game.has_bell and not table.people_present)


def _tell_of_holidays(table: LockedGame) -> None:
    """Adds an event for each holiday that has begun or ended since the last check."""
    still_in = table.people_in
    for seat in table.people:
        on_holiday = seat in still_in and seat.holiday_end(table.game, table.now) is not None
        if on_holiday != seat.on_holiday:
            seat.on_holiday = on_holiday
            seat.save(update_fields=["on_holiday"])
            if seat in still_in and not seat.away:
                if not on_holiday:
                    succession.withdraw_offer(seat)
                table.tell(
                    WentAway(seat.number, Absence.HOLIDAY) if on_holiday else Returned(seat.number)
                )


def _pause_called_for(table: LockedGame) -> str:
    if table.game.held:
        return Pause.MODERATOR
    game, people, present = table.game, table.people_in, table.people_present
    if _holidays(table) and game.pauses_for_a_holiday(people=len(people), present=len(present)):
        return Pause.HOLIDAY
    if present or not people or game.has_bell or game.season_id:
        return ""
    # Someone whose seat comes to them at the next deal is waiting for this round to end.
    return "" if any(succession.heir_of(table, seat) for seat in people) else Pause.ASLEEP


def _holidays(table: LockedGame) -> dict[Seat, datetime]:
    """When the holiday ends, for each seat still in the game whose player is on one."""
    staying = [seat for seat in table.people_in if not seat.has_passed_on(table.game)]
    return {seat: end for seat in staying if (end := seat.holiday_end(table.game, table.now))}


def _end_of_the_holiday_pause(table: LockedGame) -> datetime:
    """Two players wait until both are back. More resume when the first who can play is back."""
    ends = _holidays(table)
    returns = [end for seat, end in ends.items() if not seat.away]
    return min(returns) if returns and len(table.people_in) > 2 else max(ends.values())


def _change_pause(table: LockedGame, pause: str, *, may_round_up: bool) -> None:
    game = table.game
    if pause:
        game.timing = game.timing.with_pause(pause, table.now)
        table.tell(Paused(pause))
        if pause != Pause.ASLEEP:
            table.notify(Kind.PAUSED, table.people_present)
        return
    game.timing = game.timing.resumed(table.now, may_round_up=may_round_up)
    table.tell(Resumed())
    if game.has_bell:
        # The bell is everyone's deadline, so everyone is told that it is running again.
        table.notify(Kind.RESUMED, table.people_present, {"round": table.round_number})


def _start_clock(table: LockedGame, seat: Seat, notice: Kind, *, may_round_up: bool) -> None:
    game, quiet = table.game, _quiet_hours(table, seat)
    if may_round_up and game.timing.time_left is not None and game.turn_limit:
        game.timing = game.timing.rounded_up(game.turn_limit)
    game.timing = game.timing.started(table.now, game.turn_limit, quiet)
    if not (game.turn_limit or game.has_bell):
        # A player who has only bots for company gets no reminders.
        reminder = game.timing.next_gentle_reminder(table.now) if len(table.people) > 1 else None
        game.timing = game.timing.reminding_at(reminder)
    if not cue_plan(table, seat):
        call_to_the_turn(table, seat, notice)


def _quiet_hours(table: LockedGame, seat: Seat) -> QuietHours:
    if seat.player and table.game.turn_seconds and quiet_hours.apply_to(table.game.turn_seconds):
        return seat.player.quiet_hours
    return QuietHours()
