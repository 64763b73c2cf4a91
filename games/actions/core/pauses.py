"""When a table pauses and resumes, and the holidays that pause it."""

from datetime import datetime

from games.actions.core import succession
from games.actions.core.locked import LockedGame
from games.models import Seat
from games.notifications.models import Kind
from games.values.clocks import Pause
from games.values.events import Paused, Resumed, Returned, WentAway
from games.values.presence import Absence


def keep_to(table: LockedGame, pause: str, *, may_round_up: bool) -> None:
    """Pauses or resumes the table, if it is not already as `pause` says."""
    game = table.game
    if pause != game.paused:
        _change(table, pause, may_round_up=may_round_up)
    if pause == Pause.HOLIDAY:
        told, end = game.pause_ends_at, _end_of_the_holiday_pause(table)
        game.timing = game.timing.paused_until(end)
        if told and end > told:
            table.notify(Kind.PAUSED, table.people_present)


def tell_of_holidays(table: LockedGame) -> None:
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


def called_for(table: LockedGame) -> str:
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


def _change(table: LockedGame, pause: str, *, may_round_up: bool) -> None:
    game = table.game
    if pause:
        game.timing = game.timing.with_pause(pause, table.now)
        table.tell(Paused(pause))
        if pause != Pause.ASLEEP:
            table.notify(Kind.PAUSED, table.people_present)
        return
    game.timing = game.timing.resumed(table.now, game.bell_seconds, may_round_up=may_round_up)
    table.tell(Resumed())
    if game.has_round_bell:
        # The bell is everyone's deadline, so everyone is told that it is running again.
        table.notify(Kind.RESUMED, table.people_present, {"round": table.latest_round})
