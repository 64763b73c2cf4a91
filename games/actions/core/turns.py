"""Who or what is to answer each round's turn, and when the clock next has work to do."""

from datetime import timedelta

from games.actions.core import pauses
from games.actions.core.locked import LockedGame
from games.engine import plans
from games.models import OpenRound, Seat
from games.notifications.models import Kind
from games.values import quiet_hours
from games.values.clocks import REVEAL_TAKES
from games.values.quiet_hours import QuietHours
from games.values.table_timing import TableTiming
from games.values.timing import Timing

# A turn that begins in this last share of a game gets no reminder, since its notice is as fresh.
LAST_STRETCH = 1 / 20


def arrange(table: LockedGame, *, notice: Kind = Kind.RESUMED, may_round_up: bool = True) -> None:
    """Decides who answers each turn, and pauses or resumes. Call when anyone comes or goes.

    A clock that should keep running is left alone. One that resumes with almost no time left gets
    more, unless `may_round_up` is False because a player chose the moment.
    """
    pauses.tell_of_holidays(table)
    pause = pauses.called_for(table)
    awaited = set() if pause else _awaited(table)
    for current in table.rounds:
        seat = table.mover(current)
        is_as_it_should_be = seat in awaited and bool(current.deadline) == bool(_limit(table, seat))
        if current.turn_started_at and not is_as_it_should_be:
            stopped = current.timing.stopped(table.now, _quiet_hours(table, seat))
            # Whoever comes back after being away gets a whole turn, not the end of a missed one.
            current.timing = Timing() if seat.away else stopped
    pauses.keep_to(table, pause, may_round_up=may_round_up)
    for current in table.rounds:
        if table.mover(current) not in awaited:
            # A holiday stops the clock, but not a plan.
            cue_plan(table, current)
        elif not current.turn_started_at:
            _start_clock(table, current, notice, may_round_up=may_round_up)
    reschedule(table)


def reschedule(table: LockedGame) -> None:
    game = table.game
    due = [
        game.timing.next_alarm_at,
        *(each.player.holiday_until for each in table.seats if each.on_holiday and each.player),
        *(
            table.now if is_answered_at_once(table, each) else each.timing.next_alarm_at
            for each in table.rounds
        ),
    ]
    game.due_at = min(filter(None, due), default=None)


def halt(table: LockedGame) -> None:
    table.rounds, table.game.due_at, table.game.timing = [], None, TableTiming()


def is_answered_at_once(table: LockedGame, current: OpenRound) -> bool:
    """Whether a bot or the stand-in should move now."""
    return not table.game.paused and current.timing.waits_for_nobody


def cue_plan(table: LockedGame, current: OpenRound) -> bool:
    """Schedules the plan's move after a short delay. Returns False if the plan has none."""
    game, seat = table.game, table.mover(current)
    plan = None if game.held or seat.away else seat.plan_for(current.number)
    if plan is None or not plans.answer(plan, table.seat_view(seat, current)):
        current.plan_at = None
        return False
    current.timing = current.timing.with_plan_cued(table.now, game.clock_seconds, table.chance)
    return True


def call_to_the_turn(table: LockedGame, current: OpenRound, notice: Kind = Kind.TURN) -> None:
    """Notifies the player in turn, unless they have been called to another cup that still waits.

    Under a round's bell, they are called only if their plan leaves the move to them.
    """
    game, seat = table.game, table.mover(current)
    if not current.turn_started_at or table.is_absent(seat) or game.timing.is_ringing(table.now):
        return
    if game.has_round_bell:
        if seat.plan_for(current.number):
            table.notify(Kind.TURN, [seat])
    elif not any(each.waits_for_a_person for each in table.rounds_on(seat) if each is not current):
        table.notify(notice, [seat])


def _awaited(table: LockedGame) -> set[Seat]:
    # With nobody here, stand-ins would finish the game in a second. The bell paces them instead.
    return set(table.people_present or (table.people_in if table.game.has_bell else ()))


def _limit(table: LockedGame, seat: Seat) -> int | None:
    """An absent player's turn waits only for the bell."""
    return None if table.is_absent(seat) else table.game.turn_limit


def _start_clock(
    table: LockedGame, current: OpenRound, notice: Kind, *, may_round_up: bool
) -> None:
    seat, timing = table.mover(current), current.timing
    limit = _limit(table, seat)
    if may_round_up and limit:
        timing = timing.rounded_up(limit)
    timing = _with_reminders(table, timing.started(table.now, limit, _quiet_hours(table, seat)))
    timing = timing.extended(_rest_of_the_reveal(table))
    if table.is_absent(seat):
        timing = timing.reminding_only_at(None)
    # A nudge is for a person, so one more cup does not allow another.
    nudges = filter(None, (each.nudged_at for each in table.rounds_on(seat)))
    current.timing = timing.nudged(max(nudges, default=None))
    if not cue_plan(table, current):
        call_to_the_turn(table, current, notice)


def _rest_of_the_reveal(table: LockedGame) -> timedelta:
    """Bots do not wait for a reveal, so any turn that begins during one gets the rest of it."""
    game = table.game
    if not (game.clock.is_live and game.revealed_at):
        return timedelta(0)
    return min(REVEAL_TAKES, max(timedelta(0), game.revealed_at + REVEAL_TAKES - table.now))


def _with_reminders(table: LockedGame, timing: Timing) -> Timing:
    game = table.game
    if not (game.turn_limit or game.has_bell):
        # A player who has only bots for company gets no reminders.
        return timing.reminding_gently(table.now) if len(table.people) > 1 else timing
    if not game.rules.at_once:
        return timing
    # One cup among many is worth one reminder, half way to its deadline or to the game's bell.
    moments = [timing.reminder_at]
    if game.bell_at and game.game_seconds:
        left = game.bell_at - table.now
        is_late = left < timedelta(seconds=game.game_seconds * LAST_STRETCH)
        moments += [] if is_late else [table.now + left / 2]
    return timing.reminding_only_at(min(filter(None, moments), default=None))


def _quiet_hours(table: LockedGame, seat: Seat) -> QuietHours:
    if seat.player and table.game.turn_seconds and quiet_hours.apply_to(table.game.turn_seconds):
        return seat.player.quiet_hours
    return QuietHours()
