import pytest

from games.models import OpenRound
from tests.support.api import at, start_game
from tests.support.dice import load_cups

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
        row = OpenRound.objects.get(game=game["id"])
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


def test_a_plan_dropped_or_changed_during_its_delay_gives_the_turn_back_at_once(wait, ana, beto):
    for take_back in ({}, {"round": 1}):
        game = start_game(ana, beto)
        plan(beto, game)
        ana.move(game, "3x4")
        beto.ok("PUT" if take_back else "DELETE", at(game, "plan"), take_back)
        assert game["id"] in [each["id"] for each in beto.get("/games/?turn=mine")["results"]]
        wait(seconds=40)
        assert len(ana.events(game, "bid")) == 1


@pytest.mark.parametrize("third_player", [False, True], ids=["paused", "stood in for"])
@pytest.mark.parametrize("plans_first", [False, True])
def test_a_plan_plays_on_holiday(wait, ana, beto, cleo, third_player, plans_first):
    game = start_game(ana, beto, *[cleo] * third_player)
    steps = [lambda: beto.ok("PUT", "/me/holiday/", {"days": 3}), lambda: plan(beto, game)]
    for step in steps[:: -1 if plans_first else 1]:
        step()
    ana.move(game, "3x4")
    wait(seconds=40)
    assert [(bid["face"], bid["stand_in"]) for bid in ana.events(game, "bid")][1:] == [(5, False)]


def test_a_moderators_pause_holds_a_plan_too(mod, wait, ana, beto, cleo):
    game = start_game(ana, beto, cleo)
    plan(beto, game)
    beto.ok("PUT", "/me/holiday/", {"days": 3})
    ana.move(game, "3x4")
    mod.do("game", game["id"], "pause")
    wait(hours=1)
    assert len(ana.events(game, "bid")) == 1
    mod.do("game", game["id"], "resume")
    wait(seconds=40)
    assert ana.events(game, "bid")[1]["stand_in"] is False


def test_a_style_is_made_from_my_cup_and_answers_every_bid(beto, game):
    load_cups(game, None, "15556")
    offered = beto.get(at(game, "plan"))["styles"]
    assert plan(beto, game, {"round": 1, "style": "bold"})["you"]["plan"] == offered["bold"]
    ladder = beto.get(at(game, "plan"))["ladder"]
    assert (ladder["4"]["3"], ladder["4"]["10"]) == ("3x5", "dudo")
    assert "ask" not in [reply for replies in ladder.values() for reply in replies.values()]
    assert beto.refused("PUT", at(game, "plan"), FIVES | {"style": "bold"}) == "400 invalid"


def test_without_hints_nothing_is_shown_beforehand_but_a_style_is_still_one_tap(ana, beto):
    game = start_game(ana, beto, hints=False)
    found = beto.get(at(game, "plan"))
    assert (found["suggested"], found["styles"]) == (None, None)
    assert plan(beto, game, {"round": 1, "style": "normal"})["you"]["plan"]["style"] == "normal"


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
