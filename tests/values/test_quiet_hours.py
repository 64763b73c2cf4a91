from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings, strategies

from games.values.quiet_hours import QuietHours
from tests.support.api import start_game

MADRID = ZoneInfo("Europe/Madrid")
NIGHTS = QuietHours(MADRID, time(23), time(7))
HOUR = 3600


def madrid(text):
    return datetime.fromisoformat(text).replace(tzinfo=MADRID).astimezone(UTC)


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("2027-01-04 10:00", 4, "2027-01-04 14:00"),
        ("2027-01-04 19:00", 4, "2027-01-04 23:00"),
        ("2027-01-04 21:00", 4, "2027-01-05 09:00"),
        ("2027-01-05 03:00", 4, "2027-01-05 11:00"),
        ("2027-01-04 12:00", 24, "2027-01-05 20:00"),
        pytest.param("2027-03-27 21:00", 4, "2027-03-28 09:00", id="the short night"),
        pytest.param("2027-10-30 21:00", 4, "2027-10-31 09:00", id="the long night"),
    ],
)
def test_quiet_hours_do_not_count(start, hours, end):
    assert NIGHTS.after(madrid(start), hours * HOUR) == madrid(end)


@pytest.mark.parametrize(("evening", "hours"), [("2027-03-27 23:00", 7), ("2027-10-30 23:00", 9)])
def test_a_night_in_which_the_clocks_change_still_ends_at_seven(evening, hours):
    assert NIGHTS.over_at(madrid(evening)) - madrid(evening) == timedelta(hours=hours)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    zone=strategies.sampled_from(["Europe/Madrid", "America/Santiago", "Australia/Lord_Howe"]),
    begin=strategies.integers(0, 47),
    length=strategies.integers(0, 20),
    day=strategies.sampled_from(["2027-03-26", "2027-04-02", "2027-09-03", "2027-10-29"]),
    offset=strategies.integers(0, 3 * 86400),
    seconds=strategies.integers(1, 14 * 86400),
)
def test_any_hours_give_exactly_the_time_promised(zone, begin, length, day, offset, seconds):
    hours = (time(half % 48 // 2, half % 2 * 30) for half in (begin, begin + length))
    quiet = QuietHours(ZoneInfo(zone), *hours)
    start = datetime.fromisoformat(f"{day}T00:00Z") + timedelta(seconds=offset)
    deadline = quiet.after(start, seconds)
    assert quiet.seconds_between(start, deadline) == seconds
    just_before = deadline - timedelta(seconds=0.5)
    assert quiet.over_at(just_before) == just_before


@pytest.mark.parametrize(
    ("zone", "seconds", "deadline"),
    [
        (None, 4 * HOUR, "2027-01-04T16"),
        ("Asia/Tokyo", 4 * HOUR, "2027-01-05T00"),
        ("Asia/Tokyo", 3 * HOUR, "2027-01-04T15"),
    ],
)
def test_they_apply_to_slow_clocks_once_the_zone_is_known(wait, ana, beto, zone, seconds, deadline):
    if zone:
        ana.ok("PATCH", "/me/", {"time_zone": zone})
    game = start_game(ana, beto, clock={"turn_seconds": seconds})
    assert game["round"]["deadline"].startswith(deadline)


def test_reminders_come_at_shares_of_the_time_that_counts(wait, ana, beto):
    ana.ok("PATCH", "/me/", {"time_zone": "Asia/Tokyo"})
    start_game(ana, beto, clock={"turn_seconds": 10 * HOUR})
    wait(hours=12, minutes=59)
    assert ana.notices()[-1] == "turn"
    wait(minutes=1)
    assert ana.notices()[-1] == "reminder"


def test_changing_hours_or_zone_never_moves_a_running_deadline(wait, ana, game):
    for change in (
        {"time_zone": "Asia/Tokyo"},
        {"quiet_hours": {"begin": "08:00", "end": "18:00"}},
    ):
        ana.ok("PATCH", "/me/", change)
        ana.do(game, "back")
        wait(hours=11)
        assert ana.see(game)["round"]["deadline"] == game["round"]["deadline"]
    wait(hours=2)
    assert ana.notices()[-1] == "timeout"


def test_more_than_ten_hours_is_refused(ana):
    too_long = {"quiet_hours": {"begin": "21:00", "end": "07:01"}}
    assert ana.refused("PATCH", "/me/", too_long) == "400 invalid"
    assert ana.problem["errors"] == {"quiet_hours": ["Quiet hours can last ten hours at most."]}
    assert ana.get("/me/")["quiet_hours"] == {"begin": "23:00", "end": "07:00"}
