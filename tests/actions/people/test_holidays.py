"""A holiday costs what it lasts, and buys no time."""

from tests.support.api import Api, start_game
from tests.support.pages import Visitor


def take(player, days, **more):
    return player.ok("PUT", "/me/holiday/", {"days": days, **more})


def test_starting_and_ending_one_gains_no_time_and_sends_one_pair_of_notices(wait, ana, beto):
    game = start_game(ana, beto, clock={"turn_seconds": 600})
    wait(seconds=595)
    for _ in range(3):
        take(ana, 1)
        ana.ok("DELETE", "/me/holiday/")
    assert ana.see(game)["round"]["deadline"] == game["round"]["deadline"]
    assert (beto.notices().count("paused"), ana.notices().count("resumed")) == (1, 1)
    wait(seconds=5)
    assert ana.notices()[-1] == "timeout"


def test_it_is_extended_from_now_without_paying_twice(wait, ana):
    page = Visitor.signed_in_as(ana).open("/holiday/")
    stale = page.fill("Start my holiday", days="5")
    take(ana, 4)
    wait(days=3)
    page.send(*stale)
    assert ana.get("/me/holiday/") == {"until": "2027-01-12T12:00:00.000000Z", "days_left": 22}
    assert take(ana, 5, from_now=True)["days_left"] == 22


def test_a_merged_guests_holiday_is_not_taken_for_mine(wait, ana, beto):
    take(ana, 20)
    wait(hours=1)
    take(beto, 1)
    ana.ok("POST", "/me/merge/", {"token": beto.token})
    assert ana.ok("DELETE", "/me/holiday/")["days_left"] == 28


def test_one_that_runs_out_is_told_at_the_table(wait, ana, beto):
    game = start_game(ana, beto, cleo := Api.guest("Cleo"), clock={"turn_seconds": None})
    take(cleo, 2)
    wait(days=2)
    assert [event["seat"] for event in ana.events(game, "returned")] == [2]


def test_its_page_counts_only_the_forfeit_tables_that_i_am_still_in(ana, beto, cleo):
    games = [start_game(ana, beto, cleo, clock={"on_timeout": "forfeit"}) for _ in range(2)]
    ana.do(games[0], "resign")
    assert "You are at 1 table" in Visitor.signed_in_as(ana).open("/holiday/").text(".note")


def test_its_page_and_its_refusal_give_one_count(wait, ana):
    take(ana, 20)
    wait(days=2, hours=1)
    page = Visitor.signed_in_as(ana).open("/holiday/")
    assert page.text("#days-left").startswith("This holiday takes 20 days. That leaves you 10")
    most = page.text("#longest")
    assert most == "This holiday can last 27 more days at most."
    for days in ("28", "99"):
        assert page.press("Change when it ends", days=days).text(".error") == most
    assert "leaves you 0 days" in page.press("Change when it ends", days="27").text("#days-left")


def test_its_page_lists_the_tables_that_have_not_started_or_need_no_holiday(ana):
    ana.create(name="Room")
    ana.create(name="Strict room", clock={"on_timeout": "forfeit"})
    alone = ana.create(name="Alone", clock={"turn_seconds": None})
    ana.do(ana.do(alone, "bots", level="easy"), "start")
    ana.do(ana.create(name="Over"), "cancel")
    listed = ana.get("/me/holiday/tables/")["results"]
    assert [(each["name"], each["effect"]) for each in listed] == [
        ("Strict room", "forfeit_if_started"),
        ("Room", "not_started"),
        ("Alone", "waits"),
    ]
    said = " ".join(f"{each['name']} {each['text']}" for each in listed)
    assert Visitor.signed_in_as(ana).open("/holiday/").text("#effects") == said
