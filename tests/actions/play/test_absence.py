"""Away, asleep, on holiday, and tables with no clock."""

import pytest

from tests.support.api import Api, at, quick_move, start_game
from tests.support.pages import Visitor

UNTIMED = {"turn_seconds": None}


def away(player, game):
    return [seat["name"] for seat in player.see(game)["seats"] if seat["away"]]


def keep_playing(player, game, wait):
    """Moves whenever it is their turn, until the table waits for somebody else."""
    wait(seconds=0)
    while (seen := player.see(game))["you"]["legal"]:
        player.move(game, quick_move(seen))
        wait(seconds=0)
    return seen


def holiday(player, days):
    return player.ok("PUT", "/me/holiday/", {"days": days})


@pytest.fixture
def asleep(wait, ana, game):
    while not ana.see(game)["paused"]:
        wait(days=1)
    return game


def test_after_two_missed_turns_the_stand_in_answers_at_once(wait, ana, beto, game):
    for expected in ([], ["Ana"]):
        keep_playing(beto, game, wait)
        wait(days=1)
        assert away(beto, game) == expected
    told = ana.notices()
    assert told[-2:] == ["timeout", "away"]
    assert keep_playing(beto, game, wait)["status"] == "finished"
    assert ana.notices() == [*told, "finished"]
    assert all(bid["stand_in"] for bid in ana.events(game, "bid") if bid["seat"] == 0)


def test_a_move_between_two_misses_starts_the_count_again(wait, ana, beto, game):
    for _ in range(2):
        wait(days=1)
        keep_playing(beto, game, wait)
        keep_playing(ana, game, wait)
        keep_playing(beto, game, wait)
    assert away(beto, game) == []


def test_when_everyone_is_away_the_game_sleeps_warns_and_closes(wait, ana, beto, asleep):
    version = ana.see(asleep)["version"]
    assert ana.get("/games/?turn=mine")["results"] == []
    wait(days=83, seconds=-1)
    assert "closing" not in ana.notices()
    wait(seconds=1)
    assert ana.notices()[-1] == beto.notices()[-1] == "closing"
    wait(days=7, seconds=-1)
    assert ana.see(asleep)["paused"]["reason"] == "asleep"
    wait(seconds=1)
    closed = ana.see(asleep)
    assert (closed["status"], closed["version"], closed["paused"]) == ("cancelled", version, None)
    assert ana.events(asleep)[-1]["by"] == "clock"


def test_one_tap_brings_me_back_and_wakes_the_game(wait, ana, asleep):
    wait(days=85)
    visitor = Visitor.signed_in_as(ana)
    assert "Asleep. It closes on" in visitor.text(".game")
    visitor.open_table(asleep).press("I'm back")
    wait(seconds=0)
    woken = ana.see(asleep)
    assert (woken["paused"], away(ana, asleep)) == (None, ["Beto"])
    assert woken["you"]["legal"]
    assert woken["round"]["deadline"]


def test_bots_do_not_play_out_a_game_that_its_only_person_has_left_alone(wait, ana):
    game = ana.do(ana.do(ana.create(), "bots", level="normal"), "start")
    for _ in range(10):
        wait(days=1)
    assert ana.see(game)["paused"]["reason"] == "asleep"


def test_a_holiday_pauses_two_people_and_keeps_the_time_left(wait, ana, beto, game):
    wait(hours=14)
    assert holiday(ana, 10) == {"until": "2027-01-15T02:00:00.000000Z", "days_left": 20}
    paused = beto.see(game)
    assert paused["paused"] == {"reason": "holiday", "until": "2027-01-15T02:00:00.000000Z"}
    assert (paused["round"]["deadline"], paused["version"]) == (None, game["version"])
    assert beto.notices() == ["paused"]
    wait(days=10)
    resumed = beto.see(game)
    assert (resumed["paused"], away(beto, game)) == (None, [])
    assert resumed["round"]["deadline"] == "2027-01-15T12:00:00.000000Z"
    wait(hours=6)
    assert ana.notices()[-3:] == ["reminder", "resumed", "final_warning"]


def test_at_a_larger_table_the_stand_in_plays_until_two_people_are_left(wait, ana, beto, cleo):
    game = start_game(ana, beto, cleo)
    holiday(ana, 5)
    wait(seconds=0)
    assert [bid["stand_in"] for bid in ana.events(game, "bid")] == [True]
    assert ana.see(game)["paused"] is None
    assert cleo.do(game, "resign")["paused"]["reason"] == "holiday"


def test_a_holiday_covers_a_game_that_starts_during_it(wait, ana, beto):
    holiday(beto, 5)
    game = start_game(ana, beto)
    assert game["paused"]["reason"] == "holiday"
    ana.move(game, "2x2")
    wait(days=4)
    assert beto.see(game)["you"]["legal"]


def test_a_forfeit_table_knows_no_holiday_and_says_so_first(wait, ana, beto):
    forfeit = {"on_timeout": "forfeit"}
    assert "even on holiday" in Visitor().open(f"/join/{ana.create(clock=forfeit)['invite']}").text(
        ".note"
    )
    game = start_game(ana, beto, clock=forfeit)
    visitor = Visitor.signed_in_as(ana).open("/holiday/").press("Start my holiday", days="5")
    assert "1 table where running out of time forfeits" in visitor.text(".note")
    assert ana.see(game) == game
    wait(days=1)
    assert ana.see(game)["winner"] == 1


def test_thirty_days_a_year_and_days_not_begun_come_back(wait, ana, game):
    holiday(ana, 20)
    assert holiday(ana, 20)["days_left"] == 10
    wait(days=2, hours=1)
    Visitor.signed_in_as(ana).open_table(game).press("End my holiday")
    assert ana.get("/me/holiday/") == {"until": None, "days_left": 27}
    assert ana.see(game)["paused"] is None
    assert ana.refused("PUT", "/me/holiday/", {"days": 28}) == "400 invalid"
    assert ana.problem["detail"] == "You have 27 days of holiday left."
    wait(days=363)
    assert holiday(ana, 30)["days_left"] == 0


def test_an_untimed_table_reminds_gently_and_then_stops(wait, ana, beto):
    start_game(ana, beto, clock=UNTIMED)
    reminded_on = []
    for day in range(1, 60):
        wait(days=1)
        if ana.notices().count("gentle_reminder") > len(reminded_on):
            reminded_on.append(day)
    assert reminded_on == [2, 5, 14, 30]


def test_a_nudge_waits_an_hour_and_then_comes_once_a_day(wait, ana, beto, cleo):
    game = start_game(ana, beto, cleo, clock=UNTIMED)
    visitor = Visitor.signed_in_as(beto)
    assert "Nudge" not in visitor.open_table(game).text()
    assert beto.cannot(game, "nudge") == "429 rate_limited"
    wait(hours=1)
    assert ana.cannot(game, "nudge") == "409 wrong_status"
    assert "Nudge" in visitor.poll().text
    assert "Nudge" not in visitor.open_table(game).press("Nudge").text()
    assert cleo.request("POST", at(game, "nudge"))["Retry-After"] == "86400"
    wait(days=1)
    cleo.do(game, "nudge")
    assert ana.notices().count("nudge") == 2


@pytest.mark.parametrize("on_timeout", ["stand_in", "forfeit"])
def test_after_a_week_the_others_can_hand_a_seat_over(wait, ana, beto, on_timeout):
    game = start_game(ana, beto, clock=UNTIMED | {"on_timeout": on_timeout}, visibility="public")
    wait(days=7, seconds=-1)
    assert beto.cannot(game, "hand-over", version=game["version"]) == "409 wrong_status"
    wait(seconds=1)
    assert Api.guest("Eva").cannot(game, "hand-over", version=game["version"]) == "403 forbidden"
    Visitor.signed_in_as(beto).open_table(game).press("Let the stand-in play")
    wait(seconds=0)
    assert (beto.see(game)["round"]["turn"], ana.notices()[-1]) == (1, "away")
    assert away(ana, ana.do(game, "back")) == []


def test_a_timed_seat_cannot_be_handed_over(wait, ana, beto):
    game = start_game(ana, beto, clock={"turn_seconds": 14 * 86400})
    wait(days=8)
    assert beto.cannot(game, "hand-over", version=game["version"]) == "409 wrong_status"


def test_one_tap_is_enough_for_someone_both_away_and_on_holiday(ana, asleep):
    holiday(ana, 5)
    Visitor.signed_in_as(ana).open_table(asleep).press("End my holiday")
    assert (ana.see(asleep)["paused"], away(ana, asleep)) == (None, ["Beto"])
