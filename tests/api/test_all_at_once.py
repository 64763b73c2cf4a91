"""Matchsticks, and a table that is dealt all at once, as a program sees them."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions.upkeep import integrity
from games.models import OpenRound
from tests.support.api import Api, at, play_out, quick_move, spoken, start_game
from tests.support.at_once import cups_of, deal_at_once, move_in, play_all, play_round, round_of

DAY = 86400


def test_the_pace_sets_the_rules_and_the_clock_and_another_takes_them_back(ana):
    game = ana.create(pace="all_at_once", preset="perudo")
    rules = {
        "dice": 3,
        "rounds": 15,
        "at_once": True,
        "least_opening": "quarter",
        "palifico": "off",
    }
    assert game["rules"].items() >= (rules | {"open_on_aces": False}).items()
    assert (game["clock"]["turn_seconds"], game["clock"]["game_seconds"]) == (DAY, 7 * DAY)
    assert (game["seats"][0]["matchsticks"], game["open_rounds"]) == (0, [])
    game = ana.ok("PATCH", at(game), {"pace": "daily"})
    assert game["rules"] == ana.create(pace="daily", preset="perudo")["rules"]
    assert (game["clock"]["game_seconds"], game["seats"][0]["matchsticks"]) == (None, None)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"clock": {"game_seconds": DAY}}, "needs all rounds dealt at once"),
        ({"rules": {"at_once": True}}, "Give it a number of rounds"),
        ({"preset": "quick", "rules": {"rounds": 6}}, "cannot lose by the gap"),
        ({"pace": "all_at_once", "clock": {"round_seconds": DAY}}, "no bell each"),
        ({"pace": "all_at_once", "clock": {"on_timeout": "forfeit"}}, "Nobody forfeits"),
        ({"pace": "all_at_once", "clock": {"game_seconds": 59}}, "60"),
        ({"pace": "all_at_once", "clock": {"game_seconds": 28 * DAY + 1}}, "2419200"),
    ],
)
def test_settings_that_do_not_go_together_are_refused_with_the_cause(ana, settings, cause):
    assert ana.refused("POST", "/games/", settings) == "400 invalid"
    assert cause in json.dumps(ana.problem)


def test_an_ordinary_game_has_one_open_round(ana, beto, game):
    seen = ana.see(game)
    [only] = seen["open_rounds"]
    assert only.items() >= seen["round"].items()
    assert (only["order"], only["you"]["dice"]) == ([0, 1], seen["you"]["dice"])
    ana.do(game, "moves", **move_in(only, "2x2"))
    reveal = beto.move(game, "dudo")["last_reveal"]
    assert (reveal["matchsticks"], len(reveal["changes"])) == ([], 1)


def test_every_round_is_dealt_at_the_start(ana, beto, cleo):
    game = deal_at_once(ana, beto, cleo, rounds=4, visibility="public")
    rounds = game["open_rounds"]
    assert [each["number"] for each in rounds] == [1, 2, 3, 4, 5, 6]
    assert [each["turn"] for each in rounds] == [0, 1, 2] * 2
    assert len({each["commitment"] for each in rounds}) == 6
    assert [bool(each["you"]["legal"]) for each in rounds] == [True, False, False] * 2
    assert rounds[0]["you"]["legal"]["least"] == {"1": 2, **dict.fromkeys("23456", 3)}
    assert [each["you"] for each in Api.guest("Dora").see(game)["open_rounds"]] == [None] * 6
    assert ana.get("/games/")["results"][0]["cups_waiting"] == 2
    assert ana.cannot(game, "moves", **move_in(rounds[0], "2x2")) == "422 illegal_move"
    assert "opens on at least 3 twos" in ana.problem["detail"]


def test_a_move_in_one_round_makes_no_other_stale_and_is_safe_to_repeat(ana, beto):
    game = deal_at_once(ana, beto, rounds=4)
    first, third = cups_of(ana, game)
    play_round(game, [ana, beto], 2)
    for cup in (third, first, third):
        seen = ana.do(game, "moves", **move_in(cup, "2x2"))
    assert [len(each["bids"]) for each in seen["open_rounds"]] == [1, 1, 0]
    assert ana.cannot(game, "moves", **move_in(first, "3x2")) == "409 stale_version"
    doubt = move_in(round_of(beto, game, 1), "dudo")
    assert beto.do(game, "moves", **doubt) == beto.do(game, "moves", **doubt)
    assert beto.cannot(game, "moves", **doubt | {"type": "calza"}) == "409 stale_version"
    assert beto.cannot(game, "moves", **doubt | {"round": 5}) == "400 invalid"
    assert ana.cannot(game, "moves", **move_in(round_of(beto, game, 4))) == "409 not_your_turn"


def test_a_client_that_knows_nothing_of_rounds_plays_the_nearest_deadline_first(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=4)
    wait(hours=1)
    ana.do(game, "moves", **move_in(round_of(ana, game, 1)))
    played = []
    while (seen := beto.see(game))["you"]["legal"]:
        assert seen["you"]["dice"] == round_of(beto, game, seen["round"]["number"])["you"]["dice"]
        played.append(seen["round"]["number"])
        beto.do(game, "moves", version=seen["version"], **spoken(quick_move(seen)))
    assert played == [2, 4, 1]
    assert seen["round"] == {key: seen["open_rounds"][0][key] for key in seen["round"]}


def test_a_pause_does_not_change_the_round_that_an_unnamed_move_goes_to(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=2)
    wait(hours=1)
    ana.do(game, "moves", **move_in(round_of(ana, game, 1)))
    before = beto.see(game)
    ana.ok("PUT", "/me/holiday/", {"days": 3})
    assert (before["round"]["number"], beto.see(game)["round"]["number"]) == (2, 2)


def verified(player, game, folder, edit=lambda record: None):
    edit(record := player.get(at(game, "export")))
    (folder / "game.json").write_text(json.dumps(record))
    call_command("verify_game", folder / "game.json", stdout=(said := StringIO()))
    return said.getvalue()


@pytest.mark.parametrize("at_once", [True, False])
def test_a_whole_game_has_a_result_a_record_and_a_coach(ana, beto, cleo, tmp_path, at_once):
    players = [ana, beto, cleo]
    game = start_game(*players, rules={"dice": 2, "rounds": 5, "at_once": at_once})
    game = play_all(game, players)
    assert (game["status"], game["open_rounds"], OpenRound.objects.count()) == ("finished", [], 0)
    marks = [(seat["matchsticks"], -seat["rounds_won"]) for seat in game["seats"]]
    assert [sum(each) for each in zip(*marks, strict=True)] == [6, -6]
    places = [1 + sum(other < mark for other in marks) for mark in marks]
    assert [seat["place"] for seat in game["seats"]] == places
    assert game["winner"] == (places.index(1) if places.count(1) == 1 else None)
    assert ana.get(at(game, "result"))["matchsticks"][-1] == [mark[0] for mark in marks]
    assert "Legal moves: 12. Rounds whose dice match their commitment: 6." in verified(
        ana, game, tmp_path
    )
    with pytest.raises(CommandError, match="result"):
        verified(ana, game, tmp_path, lambda record: record["seats"][0].update(matchsticks=-1))
    assert len(ana.get(at(game, "coach"))["remarks"]) == 12
    assert integrity.fault_in(game["id"]) == ""


def test_a_shared_first_place_has_no_winner_and_is_told_so(ana, beto):
    game = deal_at_once(ana, beto, rounds=2, rules={"wilds": False})
    for opener, doubter, number in ((ana, beto, 1), (beto, ana, 2)):
        opener.do(game, "moves", **move_in(round_of(opener, game, number), "6x6"))
        seen = doubter.do(game, "moves", **move_in(round_of(doubter, game, number)))
    assert (seen["winner"], [seat["place"] for seat in seen["seats"]]) == (None, [1, 1])
    assert ana.get("/notifications/")["results"][0]["text"].startswith("Ana and Beto share first")
    tally = ana.get(at(game, "tally"))
    assert (tally["games"], [each["wins"] for each in tally["scores"]]) == (1, [0, 0])
    assert "A tie" in ana.get(at(game, "result"))["card"]


def test_the_stand_in_plays_out_the_seat_of_whoever_resigns(wait, ana, beto, cleo):
    game = deal_at_once(ana, beto, cleo, rounds=3)
    mine, theirs = round_of(ana, game, 1), round_of(cleo, game, 3)
    seen = cleo.do(game, "resign")
    assert (seen["seats"][2]["resigned"], seen["you"]["dice"], seen["last_reveal"]) == (
        True,
        [],
        None,
    )
    assert cleo.cannot(game, "moves", **move_in(theirs)) == "409 not_your_turn"
    assert cleo.do(game, "back")["seats"][2]["away"]
    ana.do(game, "moves", **move_in(mine))
    while play_all(game, [ana, beto])["status"] == "playing":
        wait(seconds=1)
    assert ana.see(game)["seats"][2]["place"] == 3
    assert integrity.fault_in(game["id"]) == ""


def test_the_last_player_left_wins_and_the_open_cups_stay_down(ana, beto, tmp_path):
    game = deal_at_once(ana, beto, rounds=4)
    play_round(game, [ana, beto], 2)
    ana.do(game, "moves", **move_in(round_of(ana, game, 1)))
    assert beto.do(game, "resign")["winner"] == 0
    assert "The dice of rounds 1, 3, 4 are still hidden." in verified(ana, game, tmp_path)
    assert ana.get(at(game, "result"))["places"][0]["seat"] == 0
    assert len(ana.get(at(game, "coach"))["remarks"]) == 2


def test_a_plan_is_for_one_round(wait, ana, beto):
    game = deal_at_once(ana, beto, rounds=6)
    for number in (1, 3):
        beto.ok("PUT", at(game, "plan"), {"round": number, "otherwise": "dudo"})
    beto.ok("DELETE", at(game, "plan") + "?round=1")
    plans = [beto.get(at(game, "plan") + f"?round={number}")["plan"] for number in (1, 3, 5)]
    assert [bool(plan) for plan in plans] == [False, True, False]
    assert beto.refused("GET", at(game, "plan") + "?round=7") == "400 invalid"
    for cup in cups_of(ana, game):
        ana.do(game, "moves", **move_in(cup))
    wait(minutes=1)
    assert [each["round"] for each in ana.events(game, "reveal")] == [3]


def test_one_after_another_a_round_is_dealt_after_each_call(ana, beto):
    game = start_game(ana, beto, rules={"rounds": 3})
    assert (game["rules"]["palifico"], len(game["open_rounds"])) == ("off", 1)
    play_out(game, [ana, beto])
    assert [each["opener"] for each in ana.events(game, "round_started")] == [0, 1, 0, 1]


def test_a_move_runs_as_many_queries_with_eighteen_open_rounds_as_with_one(db):
    players = [Api.guest(name) for name in "ABCDEF"]

    def queries(game):
        body = move_in(round_of(players[0], game, 1))
        with CaptureQueriesContext(connection) as captured:
            players[0].do(game, "moves", **body)
        # Whether the next player is owed a notice depends on their other cups, not on how many.
        return sum("notification" not in each["sql"] for each in captured)

    assert queries(deal_at_once(*players)) == queries(start_game(*players))


def test_a_pace_that_brought_the_gap_gives_way_to_this_week(ana):
    changed = ana.ok("PATCH", at(ana.create(pace="one_week")), {"pace": "all_at_once"})
    assert changed["rules"] == ana.create(pace="all_at_once")["rules"]
