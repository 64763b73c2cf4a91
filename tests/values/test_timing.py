"""The timing of a turn, with no database."""

from datetime import UTC, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from games.values.quiet_hours import QuietHours
from games.values.table_timing import TableAlarm, TableTiming
from games.values.timing import Alarm, Timing

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)
AWAKE, NIGHTS = QuietHours(), QuietHours(ZoneInfo("UTC"), time(23), time(7))


def ten_hours(quiet=AWAKE):
    return Timing().started(NOON, 10 * 3600, quiet)


def alarms_of(timing):
    """Each alarm with its hours after noon, up to the one that ends the turn."""
    rung = []
    while not rung or rung[-1][1] not in (Alarm.TIME_OUT, TableAlarm.CLOSING):
        at = timing.next_alarm_at
        assert timing.alarm(at - timedelta(seconds=1)) is None
        rung.append(((at - NOON) / HOUR, alarm := timing.alarm(at)))
        timing = timing.after(alarm) if isinstance(timing, Timing) else timing.after(alarm, at)
    return rung


def test_a_turn_is_reminded_warned_and_timed_out():
    rung = alarms_of(ten_hours())
    assert rung == [(5, Alarm.REMINDER), (8, Alarm.FINAL_WARNING), (10, Alarm.TIME_OUT)]


def test_a_late_clock_skips_what_has_been_overtaken():
    warned = ten_hours().after(ten_hours().alarm(NOON + 9 * HOUR))
    assert alarms_of(warned) == [(10, Alarm.TIME_OUT)]


def test_a_turn_that_nobody_is_timed_for_is_due_at_once():
    assert Timing().waits_for_nobody
    assert not ten_hours().waits_for_nobody


@pytest.mark.parametrize(("used", "left"), [(4, 6), (9.9, 1)])
def test_a_stopped_clock_keeps_what_was_left_and_can_be_given_an_hour(used, left):
    stopped = ten_hours().stopped(NOON + used * HOUR, AWAKE)
    assert stopped.time_left == round((10 - used) * 3600)
    stopped = stopped.rounded_up(10 * 3600)
    assert alarms_of(stopped.started(NOON, 10 * 3600, AWAKE))[-1] == (left, Alarm.TIME_OUT)


def test_a_plan_that_is_cued_answers_even_at_the_deadline():
    cued = ten_hours().with_plan_cued(NOON + 10 * HOUR, 10 * 3600, Random(1))
    assert cued.alarm(NOON + 10 * HOUR) is Alarm.PLAN


def test_an_extension_moves_every_alarm():
    assert [hours for hours, _ in alarms_of(ten_hours().extended(HOUR))] == [6, 9, 11]


def test_an_outage_is_not_given_back_in_the_night():
    later = ten_hours(NIGHTS).after_an_outage(NOON + HOUR, NOON + 3 * HOUR, NIGHTS)
    assert [hours for hours, _ in alarms_of(later)] == [7, 10, 20]


def test_a_sleeping_game_warns_a_week_before_it_closes():
    rung = alarms_of(TableTiming().with_pause("asleep", NOON))
    assert rung == [(83 * 24, TableAlarm.CLOSING_WARNING), (90 * 24, TableAlarm.CLOSING)]
