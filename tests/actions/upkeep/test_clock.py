"""Reminders, time-outs and bots, with time wound on by hand."""

from django.utils import timezone

from games.actions.upkeep import clock
from games.models import Game
from tests.support.api import quick_move, spoken, start_game
from tests.support.dice import everything_stored


def test_a_slow_player_is_told_reminded_warned_and_timed_out(wait, ana, beto):
    game = start_game(ana, beto, clock={"turn_seconds": 1000})
    assert game["round"]["deadline"] == "2027-01-04T12:16:40.000000Z"
    told = ["joined", "turn"]
    for seconds, kind in ((500, "reminder"), (300, "final_warning"), (200, "timeout")):
        wait(seconds=seconds - 1)
        assert ana.notices() == told
        wait(seconds=1)
        told.append(kind)
        assert ana.notices() == told
    assert beto.notices() == ["turn"]


def test_the_stand_in_makes_one_marked_move_and_hands_back(wait, ana, beto, game):
    wait(days=1)
    assert [(bid["seat"], bid["stand_in"]) for bid in ana.events(game, "bid")] == [(0, True)]
    assert ana.see(game)["round"]["deadline"] == "2027-01-06T12:00:00.000000Z"
    beto.move(game, "9x6")
    assert ana.move(game, "dudo")["last_reveal"]["stand_in"] is False


def test_a_call_by_the_stand_in_is_marked_too(wait, ana, beto, game):
    ana.move(game, "10x1")
    wait(days=1)
    reveal = beto.see(game)["last_reveal"]
    assert (reveal["call"], reveal["caller"], reveal["stand_in"]) == ("dudo", 1, True)


def test_the_stand_ins_move_is_not_mistaken_for_the_players_own(wait, ana, game):
    wait(days=1)
    [bid] = ana.see(game)["round"]["bids"]
    same = spoken(f"{bid['quantity']}x{bid['face']}")
    assert ana.cannot(game, "moves", version=game["version"], **same) == "409 stale_version"


def test_a_forfeit_deals_again_and_somebody_still_in_has_the_turn(wait, ana, beto, cleo):
    game = start_game(ana, beto, cleo, clock={"on_timeout": "forfeit"})
    wait(days=1)
    after = beto.see(game)
    assert (after["round"]["number"], after["round"]["turn"]) == (2, 1)
    assert [event["forfeit"] for event in beto.events(game, "resigned")] == [True]
    assert after["seats"][0]["place"] == 3


def test_a_move_in_time_stops_the_reminders(wait, ana, beto, game):
    wait(hours=11)
    ana.move(game, "2x3")
    wait(hours=11)
    assert ana.notices() == ["joined", "turn"]
    assert beto.notices() == ["turn"]


def test_a_clock_that_runs_late_acts_once_and_gives_the_next_player_a_whole_turn(wait, ana, game):
    wait(days=30)
    assert ana.notices() == ["joined", "turn", "timeout"]
    assert len(ana.events(game, "bid")) == 1
    assert ana.see(game)["round"]["deadline"] == "2027-02-04T12:00:00.000000Z"


def test_a_task_that_runs_again_does_nothing(wait, game):
    for hours in (12, 8, 4):
        wait(hours=hours)
        before = everything_stored()
        clock.tick(game_id=game["id"])
        assert everything_stored() == before


def test_an_untimed_game_waits(wait, ana, beto):
    game = start_game(ana, beto, clock={"turn_seconds": None})
    wait(days=365)
    assert ana.see(game) == game


def test_a_bot_answers_afterwards_even_with_no_clock(wait, ana):
    game = ana.do(ana.create(clock={"turn_seconds": None}), "bots", level="expert")
    game = ana.do(game, "start")
    while game["status"] == "playing":
        moved = ana.move(game, quick_move(game))
        assert moved["version"] == game["version"] + 1
        wait(seconds=0)
        game = ana.see(game)
    assert game["winner"] is not None


def test_bots_finish_a_game_that_the_last_person_has_left(wait, ana):
    game = ana.create()
    for level in ("easy", "normal"):
        ana.do(game, "bots", level=level)
    ana.do(game, "start")
    ana.do(game, "resign")
    wait(seconds=0)
    assert ana.see(game)["status"] == "finished"


def test_a_damaged_game_does_not_stop_the_others(wait, ana, beto, caplog):
    damaged, sound = start_game(ana, beto), start_game(ana, beto)
    Game.objects.filter(pk=damaged["id"]).update(state={"round": 1})
    wait(days=1)
    assert len(ana.events(sound, "bid")) == 1
    assert Game.objects.get(pk=damaged["id"]).due_at > timezone.now()
    assert [record.game for record in caplog.records] == [damaged["id"]]
    assert [game["id"] for game in ana.get("/games/")["results"]] == [sound["id"]]
