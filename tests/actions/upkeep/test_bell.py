"""A clock for the round."""

from datetime import timedelta

import pytest

from games.actions.upkeep import clock, integrity
from games.models import Game
from tests.support.api import Api, at, start_game
from tests.support.dice import load_cups
from tests.support.pages import Visitor

DAILY = {"clock": {"round_seconds": 86400}}
DOUBT_ANYTHING = {"otherwise": "dudo"}


@pytest.fixture
def game(wait, ana, beto, cleo):
    return start_game(ana, beto, cleo, name="home", **DAILY)


def bell(player, game):
    return player.see(game)["round"]["deadline"][:16]


def plan(player, game, orders):
    number = player.see(game)["round"]["number"]
    return player.ok("PUT", at(game, "plan"), {"round": number, **orders})


def moves(player, game):
    made = [each for each in player.events(game) if each["type"] in ("bid", "reveal")]
    return [(each.get("caller", each.get("seat")), each["stand_in"]) for each in made]


def texts(player):
    return [each["text"] for each in reversed(player.get("/notifications/")["results"])]


def away(player, game):
    return [seat["away"] for seat in player.see(game)["seats"]]


@pytest.mark.parametrize(
    "clock",
    [
        {"round_seconds": 59},
        {"round_seconds": 14 * 86400 + 1},
        {"round_seconds": 60, "turn_seconds": 60},
        {"round_seconds": 60, "on_timeout": "forfeit"},
    ],
)
def test_an_impossible_clock_is_invalid(ana, clock):
    assert ana.refused("POST", "/games/", {"clock": clock}) == "400 invalid"


def test_one_kind_of_clock_puts_the_other_away(ana):
    def change(**clock):
        return tuple(ana.ok("PATCH", at(game), {"clock": clock})["clock"].values())

    game = ana.create(clock={"on_timeout": "forfeit"})
    assert change(round_seconds=60) == (None, 60, None, "stand_in")
    assert change(turn_seconds=None) == (None, 60, None, "stand_in")
    assert ana.refused("PATCH", at(game), {"clock": {"on_timeout": "forfeit"}}) == "400 invalid"
    assert change(turn_seconds=30) == (30, None, None, "stand_in")
    assert change(round_seconds=None) == (30, None, None, "stand_in")
    change(round_seconds=60)
    assert change(round_seconds=None) == (86400, None, None, "stand_in")


def test_the_paces_with_a_bell(ana):
    week, daily = ana.create(pace="one_week"), ana.create(pace="daily", preset="perudo")
    assert week["rules"] == ana.create(preset="quick")["rules"] | {"dice": 3}
    assert daily["rules"] == ana.create(preset="perudo")["rules"] | {"dice": 3}
    assert week["clock"] == daily["clock"] == ana.create(**DAILY)["clock"]


def test_no_move_shifts_it_and_a_new_deal_sets_it_again(wait, ana, beto, game):
    wait(hours=3)
    ana.move(game, "2x2")
    assert bell(ana, game) == "2027-01-05T12:00"
    wait(hours=3)
    beto.move(game, "dudo")
    assert bell(ana, game) == "2027-01-05T18:00"


def test_it_plays_out_the_round_by_plans_and_the_stand_in_and_no_more(wait, ana, beto, cleo, game):
    plan(beto, game, {"raise_up_to": {"6": 15}})
    plan(cleo, game, DOUBT_ANYTHING)
    wait(hours=23, minutes=59, seconds=59)
    assert moves(ana, game) == []
    wait(seconds=1)
    assert moves(ana, game) == [(0, True), (1, False), (2, False)]
    assert (ana.see(game)["round"]["number"], bell(ana, game)) == (2, "2027-01-06T12:00")
    assert integrity.fault_in(game["id"]) == ""


def test_the_stand_in_answers_where_a_plan_would_ask(wait, ana, beto, game):
    plan(beto, game, {})
    ana.move(game, "15x1")
    wait(days=1)
    assert moves(ana, game) == [(0, False), (1, True)]


def test_a_plan_answers_before_the_bell_as_usual(wait, ana, beto, game):
    plan(beto, game, DOUBT_ANYTHING)
    ana.move(game, "2x2")
    wait(seconds=40)
    assert moves(ana, game) == [(0, False), (1, False)]


def test_bots_play_their_part(wait, ana):
    game = ana.create(pace="one_week")
    for level in ("easy", "normal", "expert"):
        ana.do(game, "bots", level=level)
    latest = ana.do(game, "start")["ends_by"]
    assert latest.startswith("2027-01-15T12:00")
    for _ in range(11):
        wait(days=1)
    assert ana.see(game)["status"] == "finished"
    assert {seat for seat, stood_in in moves(ana, game) if stood_in} == {0}
    assert ana.get(at(game, "coach"))["remarks"]


def test_two_rounds_running_with_no_move_or_plan_is_away(wait, ana, beto):
    game = start_game(ana, beto, **DAILY)
    for expected in ([False, False], [False, True]):
        if ana.see(game)["you"]["legal"]:
            ana.move(game, "1x2")
        plan(ana, game, {})
        wait(days=1)
        assert away(ana, game) == expected
    assert beto.notices().count("away") == 1


@pytest.mark.parametrize("by", ["the page", "the game", "saying so", "a token that only reads"])
def test_someone_who_looks_is_not_made_away_by_one_who_stalls(wait, ana, beto, by):
    game, page = start_game(ana, beto, **DAILY), Visitor.signed_in_as(beto)
    display = Api(token=beto.ok("POST", "/me/tokens/", {"name": "Wall", "scope": "read"})["token"])
    look = {
        "the page": lambda: page.open_table(game),
        "the game": lambda: beto.see(game),
        "saying so": lambda: beto.ok("PUT", at(game, "looking")),
        "a token that only reads": lambda: display.see(game),
    }[by]
    for _ in range(3):
        plan(ana, game, {})
        ana.ok("DELETE", at(game, "plan"))
        look()
        wait(days=1)
    assert away(ana, game) == [False, by == "a token that only reads"]


def test_a_move_or_a_plan_in_between_starts_the_count_again(wait, ana, beto):
    game = start_game(ana, beto, **DAILY)
    wait(days=1)
    for player in (ana, beto):
        plan(player, game, {})
        player.ok("DELETE", at(game, "plan"))
    wait(days=1)
    wait(days=1)
    assert away(ana, game) == [False, False]


def test_with_everyone_away_it_goes_on_a_round_a_bell_and_a_plan_brings_me_back(wait, ana, beto):
    game = start_game(ana, beto, **DAILY)
    for _ in range(3):
        wait(days=1)
    seen = ana.see(game)
    assert (seen["paused"], seen["round"]["number"], away(ana, game)) == (None, 4, [True, True])
    plan(ana, game, {"style": "normal"})
    assert away(ana, game) == [False, True]


def test_a_holiday_does_not_pause_it_for_three_people(wait, ana, beto, game):
    ana.ok("PUT", "/me/holiday/", {"days": 7})
    wait(seconds=0)
    assert (beto.see(game)["paused"], moves(ana, game)) == (None, [(0, True)])
    assert bell(beto, game) == "2027-01-05T12:00"


def test_one_notice_a_round_and_one_reminder_for_whoever_has_done_nothing(
    wait, ana, beto, cleo, game
):
    load_cups(game, "22222", "33333", "44444")
    ana.move(game, "3x6")
    plan(cleo, game, DOUBT_ANYTHING)
    wait(hours=12)
    wait(hours=11)
    beto.move(game, "dudo")
    told = [
        "Your cup for round 1 is ready at home",
        "Your cup for round 2 is ready at home. "
        "Beto calls Dudo on three sixes. Ana bid too high and loses a die.",
    ]
    assert texts(cleo) == texts(ana)[2:] == told
    assert texts(beto) == [told[0], "Move or leave a plan before the bell at home", told[1]]


def test_whoever_goes_out_is_told_how(wait, ana, beto, cleo):
    game = start_game(ana, beto, cleo, name="home", rules={"dice": 1}, **DAILY)
    load_cups(game, "2", "3", "4")
    ana.move(game, "3x6")
    beto.move(game, "dudo")
    assert texts(ana)[-1].startswith("You are out at home. Beto calls Dudo on three sixes.")


def test_quiet_hours_hold_its_notices_and_not_the_bell(wait, push, ana, beto):
    beto.ok("PATCH", "/me/", {"time_zone": "Asia/Tokyo"})
    phone = push.subscribe(beto)
    wait(hours=3)
    game = start_game(ana, beto, name="home", **DAILY)
    wait(hours=6, minutes=59)
    assert (phone.titles, bell(ana, game)) == ([], "2027-01-05T15:00")
    wait(minutes=1)
    assert phone.titles == ["Your cup for round 1 is ready at home"]


def test_a_reminder_that_was_held_is_not_sent_to_one_who_has_planned_since(wait, push, ana, beto):
    beto.ok("PATCH", "/me/", {"time_zone": "Europe/London"})
    game = start_game(ana, beto, **DAILY)
    phone = push.subscribe(beto)
    wait(hours=12)
    plan(beto, game, {})
    wait(hours=8)
    assert (beto.notices()[-1], phone.titles) == ("reminder", [])


def test_nobody_can_tell_who_has_planned(wait, ana, beto, game):
    def seen():
        page = Visitor.signed_in_as(ana).open_table(game).text()
        return page, ana.see(game), ana.get("/games/"), ana.events(game)

    before = seen()
    plan(beto, game, {"style": "bold"})
    assert seen() == before


def test_my_games_say_where_a_plan_is_missing(ana, beto, game):
    def needs_plan(player):
        return player.get("/games/")["results"][0]["needs_plan"]

    assert (needs_plan(ana), needs_plan(beto)) == (False, True)
    assert Visitor.signed_in_as(beto).text("#my-games h2") == "Leave a plan"
    plan(beto, game, {"style": "bold"})
    assert not needs_plan(beto)


def test_an_outage_is_given_back_once_whoever_is_in_turn(wait, time_machine, ana, game):
    wait(hours=1)
    time_machine.shift(timedelta(hours=20))
    ana.move(game, "2x2")
    time_machine.shift(timedelta(hours=28))
    for _ in range(3):
        clock.sweep()
    assert (bell(ana, game), moves(ana, game)) == ("2027-01-07T12:00", [(0, False)])


def test_a_moderator_stops_it_and_puts_it_back(mod, wait, ana, beto, cleo, game):
    wait(hours=4)
    mod.do("game", game["id"], "pause")
    wait(days=10)
    assert (ana.see(game)["round"]["deadline"], moves(ana, game)) == (None, [])
    mod.do("game", game["id"], "resume")
    assert bell(ana, game) == "2027-01-15T12:00"
    mod.do("game", game["id"], "extend", hours=2)
    assert bell(ana, game) == "2027-01-15T14:00"
    assert "put the bell back by 2 hours" in Visitor.signed_in_as(ana).open_table(game).text()
    mod.do("game", game["id"], "pause")
    cleo.do(game, "resign")
    wait(days=1)
    mod.do("game", game["id"], "resume")
    assert bell(ana, game) == "2027-01-16T16:00"


def test_a_lost_bell_is_found_and_set_again(ana, game):
    Game.objects.update(bell_at=None)
    assert integrity.fault_in(game["id"]) == "its bell is not set"
    integrity.repair(game["id"])
    assert bell(ana, game) == "2027-01-05T12:00"


def test_the_table_shows_the_bell_and_the_last_possible_day(wait, ana, beto):
    game = start_game(ana, beto, pace="one_week")
    page = Visitor.signed_in_as(beto).open_table(game)
    assert page.text(".title p") == "Round 1 · The bell: 24 h left · over by 9 Jan"
    assert "The bell rings Tue 5 Jan, 12:00 UTC." in page.text(".whose")
    assert start_game(ana, beto, pace="daily")["ends_by"] is None
