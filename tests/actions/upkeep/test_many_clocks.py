"""A table that is dealt all at once has a clock for each round, and one bell."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.actions.upkeep import clock, integrity, restoring
from games.models import OpenRound
from tests.support.api import at
from tests.support.at_once import cups_of, deal_at_once, move_in, play_all, play_cups, round_of

DAY = timedelta(days=1)


def left(moment):
    return datetime.fromisoformat(moment) - timezone.now()


def texts(player):
    return [each["text"] for each in reversed(player.get("/notifications/")["results"])]


def test_each_round_has_its_own_clock_and_no_move_shifts_the_bell(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=2)
    wait(hours=5)
    seen = ana.do(game, "moves", **move_in(round_of(ana, game, 1)))
    assert [left(each["deadline"]) for each in seen["open_rounds"]] == [DAY, timedelta(hours=19)]
    assert left(seen["ends_by"]) == 7 * DAY - timedelta(hours=5)


def test_cups_are_announced_together_and_reminded_of_once(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=4)
    wait(hours=1)
    play_cups(ana, game)
    assert texts(beto) == ["4 cups wait for you at Ana's table"]
    for _ in range(22):
        wait(hours=1)
    assert texts(beto)[1:] == ["A reminder: 4 cups wait for you at Ana's table"]


def test_a_cup_that_comes_when_none_was_waiting_is_announced(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=4)
    play_cups(beto, game)
    play_cups(ana, game)
    assert beto.notices() == ["turn", "turn"]
    assert texts(beto)[-1] == "2 cups wait for you at Ana's table"


def test_one_missed_day_is_one_miss_and_two_make_a_player_away(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=8, rules={"dice": 5})
    wait(hours=23)
    play_cups(ana, game)
    wait(hours=1)
    assert sum(each["stand_in"] for each in ana.events(game, "bid")) == 4
    wait(hours=23)
    assert (beto.notices().count("timeout"), ana.see(game)["seats"][1]["away"]) == (1, False)
    for cup in cups_of(ana, game):
        least = cup["you"]["legal"]["least"]
        ana.do(game, "moves", **move_in(cup, f"{least['6']}x6"))
    wait(days=1)
    assert (beto.notices().count("away"), ana.see(game)["seats"][1]["away"]) == (1, True)


def test_the_bell_plays_out_every_round_and_whoever_never_came_is_last(wait, ana, beto, cleo):
    clocks = {"turn_seconds": None, "game_seconds": 3600}
    game = deal_at_once(ana, beto, cleo, clock=clocks)
    play_cups(ana, game)
    beto.ok("PUT", at(game, "plan"), {"round": 2, "otherwise": "ask"})
    assert left(game["round"]["deadline"]) == timedelta(hours=1)
    wait(minutes=30)
    wait(minutes=30)
    seen = ana.see(game)
    assert (seen["status"], len(ana.events(game, "reveal"))) == ("finished", 15)
    assert (ana.events(game, "finished")[0]["never_came"], seen["seats"][2]["place"]) == ([2], 3)
    assert cleo.notices() == ["turn", "reminder", "finished"]
    assert not any(seat["away"] for seat in seen["seats"])
    assert integrity.fault_in(game["id"]) == ""


def test_with_everyone_away_the_game_waits_for_its_bell_or_for_someone(wait, ana, beto):
    game = deal_at_once(ana, beto, rules={"dice": 5})
    for _ in range(3):
        wait(days=1)
    seen = ana.see(game)
    assert [seat["away"] for seat in seen["seats"]] == [True, True]
    assert {each["deadline"] for each in seen["open_rounds"]} == {seen["ends_by"]}
    ana.do(game, "back")
    wait(seconds=0)
    assert {left(each["deadline"]) for each in ana.see(game)["open_rounds"]} == {DAY}


def test_a_holiday_pauses_two_people_with_every_clock_and_the_bell(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=2)
    wait(hours=4)
    beto.ok("PUT", "/me/holiday/", {"days": 10})
    assert ana.see(game)["paused"]["reason"] == "holiday"
    wait(days=10)
    seen = ana.see(game)
    assert {left(each["deadline"]) for each in seen["open_rounds"]} == {timedelta(hours=20)}
    assert left(seen["ends_by"]) == 7 * DAY - timedelta(hours=4)


def test_with_more_people_the_stand_in_plays_a_holidays_cups_and_they_keep_their_place(
    wait, ana, beto, cleo
):
    game = deal_at_once(ana, beto, cleo, rounds=3)
    assert cleo.get("/me/holiday/tables/")["results"][0]["effect"] == "stand_in"
    cleo.ok("PUT", "/me/holiday/", {"days": 10})
    while play_all(game, [ana, beto])["status"] == "playing":
        wait(seconds=1)
    assert ana.events(game, "finished")[0]["never_came"] == []


def test_an_outage_is_given_back_to_every_turn_and_to_the_bell(wait, time_machine, ana, beto):
    game = deal_at_once(ana, beto, rounds=4)
    wait(hours=1)
    time_machine.shift(30 * DAY)
    clock.sweep()
    seen = ana.see(game)
    assert [left(each["deadline"]) for each in seen["open_rounds"]] == [timedelta(hours=23)] * 4
    assert left(seen["ends_by"]) == 7 * DAY - timedelta(hours=1)


def test_a_moderator_extends_every_clock_and_the_bell(wait, mod, ana, beto):
    game = deal_at_once(ana, beto, rounds=4)
    assert mod.do("game", game["id"], "extend", hours=24) == ""
    seen = ana.see(game)
    assert {left(each["deadline"]) for each in seen["open_rounds"]} == {2 * DAY}
    assert left(seen["ends_by"]) == 8 * DAY


def test_a_bot_makes_one_move_at_a_time_in_all_its_rounds(wait, ana):
    game = ana.create(pace="all_at_once")
    ana.do(game, "bots", level="expert")
    ana.do(game, "start")
    clock.tick(game_id=game["id"])
    assert len(ana.events(game, "bid")) == 1
    wait(seconds=0)
    assert len(cups_of(ana, game)) == 16


def test_a_nudge_is_for_the_person_and_not_for_each_cup(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=4)
    wait(hours=2)
    ana.do(game, "nudge", round=2)
    play_cups(ana, game)
    wait(hours=2)
    assert {ana.cannot(game, "nudge", round=n) for n in (1, 4)} == {"429 rate_limited"}


def test_a_restore_deals_every_open_round_afresh_in_its_own_order(wait, ana, beto, cleo):
    players = [ana, beto, cleo]
    before = deal_at_once(*players, rounds=6)
    restoring.deal_afresh()
    after = ana.see(before)["open_rounds"]
    assert [each["number"] for each in after] == list(range(7, 13))
    assert [each["order"] for each in after] == [each["order"] for each in before["open_rounds"]]
    assert texts(beto)[-1] == "2 cups wait for you at Ana's table"
    assert sum(seat["matchsticks"] for seat in play_all(before, players)["seats"]) == 6
    assert integrity.fault_in(before["id"]) == ""


def test_a_lost_round_is_found_and_rebuilt(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=4)
    play_cups(ana, game)
    OpenRound.objects.filter(number=1).delete()
    assert integrity.fault_in(game["id"])
    integrity.repair(game["id"])
    assert len(round_of(beto, game, 1)["bids"]) == 1
    assert play_all(game, [ana, beto])["status"] == "finished"


def test_a_time_out_says_how_many_cups_still_wait(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=4)
    wait(hours=11)
    play_cups(ana, game)
    wait(hours=13)
    assert texts(beto)[0] == "Cups were waiting for you at Ana's table"
    assert texts(beto)[-1] == "Your time ran out at Ana's table. 2 cups still wait for you."
