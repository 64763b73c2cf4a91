import pytest

from games.models import Game
from tests.support.api import at, start_game
from tests.support.dice import load_cups
from tests.support.pages import Visitor

FIVES = {"round": 1, "raise_up_to": {"5": 4}, "doubt_above": {"4": 5}}


def plan(player, game, body=FIVES):
    return player.ok("PUT", at(game, "plan"), body)


@pytest.mark.parametrize(
    ("bid", "reply"),
    [("3x4", (3, 5, None)), ("3x6", (4, 5, None)), ("6x4", (None, None, "dudo"))],
)
def test_a_plan_plays_after_a_short_delay_as_its_owners_own_move(wait, ana, beto, game, bid, reply):
    plan(beto, game)
    before = ana.move(game, bid)
    assert beto.get("/games/?turn=mine")["results"] == []
    wait(seconds=3.9)
    assert ana.see(game) == before
    wait(seconds=36.1)
    made = ana.events(game)[before["last_seq"]]
    assert (made.get("quantity"), made.get("face"), made.get("call")) == reply
    assert made["stand_in"] is False


def test_the_delay_varies_and_beats_the_reminder_on_the_shortest_clock(wait, ana, beto):
    delays = set()
    for _ in range(5):
        game = start_game(ana, beto, clock={"turn_seconds": 20})
        plan(beto, game)
        ana.move(game, "2x2")
        row = Game.objects.get(pk=game["id"])
        delays.add((row.plan_at - row.turn_started_at).total_seconds())
    assert len(delays) == 5
    assert 0 < min(delays) < max(delays) < 10


def test_a_plan_with_no_answer_asks_me_at_once(wait, ana, beto, game):
    plan(beto, game)
    ana.move(game, "5x4")
    assert beto.notices() == ["turn"]
    wait(hours=1)
    assert beto.see(game)["you"]["legal"]


def test_a_plan_dropped_during_its_delay_asks_me_instead(wait, ana, beto, game):
    plan(beto, game)
    ana.move(game, "3x4")
    assert beto.ok("DELETE", at(game, "plan"))["you"]["plan"] is None
    wait(seconds=40)
    assert (len(ana.events(game, "bid")), beto.notices()) == (1, ["turn"])


def test_my_own_move_during_the_delay_wins(wait, ana, beto, game):
    plan(beto, game)
    ana.move(game, "3x4")
    beto.move(game, "3x6")
    wait(seconds=40)
    assert [bid["face"] for bid in ana.events(game, "bid")] == [4, 6]


def test_a_plan_ends_with_its_round(wait, ana, beto, cleo):
    game = start_game(ana, beto, cleo)
    plan(beto, game)
    cleo.do(game, "resign")
    assert beto.see(game)["you"]["plan"] is None
    assert beto.refused("PUT", at(game, "plan"), FIVES) == "409 stale_version"
    assert cleo.refused("PUT", at(game, "plan"), FIVES | {"round": 2}) == "409 wrong_status"
    ana.move(game, "3x4")
    assert beto.notices() == ["turn"]


@pytest.mark.parametrize(
    "spoilt", [{"raise_up_to": {"7": 2}}, {"raise_up_to": {"5": "8"}}, {"otherwise": "calza"}]
)
def test_a_malformed_plan_is_invalid(beto, game, spoilt):
    assert beto.refused("PUT", at(game, "plan"), FIVES | spoilt) == "400 invalid"


def test_the_suggested_plan_is_one_tap_and_then_in_plain_words(wait, ana, beto, game):
    load_cups(game, None, "15556")
    visitor = Visitor.signed_in_as(beto).open_table(game)
    words = (
        "Raise up to 6 fives, 4 sixes, 2 aces, 3 of any other face. "
        "Doubt anything above that. Otherwise ask me."
    )
    assert visitor.text(".plan span") == words
    assert visitor.press("Use this plan").text(".plan.is-set span") == words
    found = beto.get(at(game, "plan"))
    assert found["plan"] == found["suggested"]


def test_a_plan_is_changed_and_dropped_on_the_web(beto, game):
    plan(beto, game)
    visitor = Visitor.signed_in_as(beto).open_table(game).follow("Change")
    visitor.press("Use this plan", raise_3="4", doubt_4="", otherwise="dudo")
    assert visitor.text(".plan span") == "Raise up to 4 threes or fives. Otherwise doubt."
    assert not visitor.press("Drop it").page.select(".is-set")


def test_a_table_without_hints_suggests_nothing_but_allows_a_plan(ana, beto):
    game = start_game(ana, beto, hints=False)
    assert beto.get(at(game, "plan"))["suggested"] is None
    visitor = Visitor.signed_in_as(beto).open_table(game).follow("Leave a plan")
    assert visitor.text("#words") == "Always ask me."
    assert visitor.press("Use this plan", raise_5="3").page.select(".is-set")


def test_a_plan_saved_just_after_the_turn_came_takes_that_turn(wait, ana, beto, game):
    ana.move(game, "3x4")
    plan(beto, game)
    wait(seconds=40)
    assert [(bid["face"], bid["stand_in"]) for bid in ana.events(game, "bid")][1:] == [(5, False)]


def test_notice_ids_do_not_count_other_peoples_notices(ana, beto):
    for _ in range(12):
        start_game(ana, beto)
    ids = [notice["id"] for notice in ana.get("/notifications/")["results"]]
    assert ids not in (sorted(ids), sorted(ids, reverse=True))
    assert [each["id"] for each in ana.get(f"/notifications/?before={ids[4]}")["results"]] == ids[
        5:
    ]
    ana.ok("POST", "/notifications/read/", {"through": ids[2]})
    assert [each["read"] for each in ana.get("/notifications/")["results"][:4]] == [
        False,
        False,
        True,
        True,
    ]
