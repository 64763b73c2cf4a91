"""Dealing every open round afresh, as a restore does."""

import json
from contextlib import contextmanager
from datetime import datetime, timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from games.actions.upkeep import integrity
from games.actions.upkeep.restoring import Redealt, deal_afresh
from games.models import Game
from games.models.deal import Deal
from tests.support.api import at, play_out, quick_move, spoken, start_game
from tests.support.pages import Visitor
from tests.support.restoring import assert_dealt_afresh

RESTORED = "The server was restored, so the dice are dealt afresh. Nobody loses by it."


@contextmanager
def lost_to_a_restore():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def time_left(player, game):
    return datetime.fromisoformat(player.see(game)["round"]["deadline"]) - timezone.now()


def test_only_games_in_play_are_touched(ana, beto, game):
    others = [ana.create(), play_out(start_game(ana, beto), [ana, beto])]
    before = ana.move(game, "2x3")
    assert deal_afresh() == Redealt(games=1, damaged=[])
    assert_dealt_afresh(ana, before)
    assert [ana.see(each) for each in others] == others


@pytest.mark.parametrize("clock", ["turn_seconds", "round_seconds"])
def test_the_opener_has_a_whole_clock_and_no_plan_moves(wait, ana, beto, clock):
    game = start_game(ana, beto, clock={clock: 3600})
    wait(minutes=50)
    ana.ok("PUT", at(game, "plan"), {"round": 1, "style": "bold"})
    beto.ok("PUT", at(game, "plan"), {"round": 1, "otherwise": "dudo"})
    ana.move(game, "2x3")
    deal_afresh()
    assert time_left(ana, game) == timedelta(hours=1)
    assert ana.notices()[-1] == {"turn_seconds": "turn", "round_seconds": "round"}[clock]
    wait(minutes=20)
    ana.move(game, "2x3")
    wait(minutes=20)
    seen = beto.see(game)["round"]
    assert (seen["number"], seen["turn"]) == (2, 1)


@pytest.mark.parametrize("clock", ["turn_seconds", "round_seconds"])
def test_a_held_game_is_dealt_stays_held_and_resumes_with_a_whole_clock(
    wait, mod, ana, beto, clock
):
    game = start_game(ana, beto, clock={clock: 7200})
    wait(minutes=30)
    mod.do("game", game["id"], "pause")
    before = ana.see(game)
    deal_afresh()
    assert_dealt_afresh(ana, before)
    move = {"version": ana.see(game)["version"], **spoken("2x3")}
    assert ana.cannot(game, "moves", **move) == "409 wrong_status"
    wait(days=1)
    mod.do("game", game["id"], "resume")
    assert time_left(ana, game) == timedelta(hours=2)


def test_a_game_paused_for_a_holiday_is_dealt_and_stays_paused(wait, ana, beto, game):
    wait(hours=5)
    beto.ok("PUT", "/me/holiday/", {"days": 7})
    before = ana.see(game)
    deal_afresh()
    assert_dealt_afresh(ana, before)
    assert ana.see(game)["round"]["deadline"] is None
    beto.ok("DELETE", "/me/holiday/")
    assert time_left(ana, game) == timedelta(days=1)


def test_a_sleeping_game_is_dealt_and_waits_its_whole_time_again(wait, ana, beto):
    game = start_game(ana, beto, clock={"turn_seconds": 60})
    while not Game.objects.get().paused:
        wait(seconds=60)
    wait(days=84)
    before = ana.see(game)
    deal_afresh()
    assert_dealt_afresh(ana, before)
    wait(days=80)
    assert ana.see(game)["status"] == "playing"


def test_a_move_from_any_page_of_the_lost_play_is_stale(wait, ana, beto, game):
    def play_a_little():
        for _ in range(5):
            mover = (ana, beto)[(seen := ana.see(game))["round"]["turn"]]
            shown.append(seen["version"])
            mover.move(game, quick_move(mover.see(game)))

    shown = []
    with lost_to_a_restore():
        play_a_little()
    with lost_to_a_restore():
        deal_afresh()
        play_a_little()
    wait(minutes=1)
    deal_afresh()
    for version in shown:
        assert ana.cannot(game, "moves", version=version, **spoken("2x3")) == "409 stale_version"
    assert ana.see(game)["version"] > max(shown)


def test_a_page_that_is_ahead_of_the_backup_is_loaded_afresh(ana, beto, game):
    visitor = Visitor.signed_in_as(ana)
    with lost_to_a_restore():
        for mover, move in ((ana, "1x2"), (beto, "2x2"), (ana, "3x2")):
            mover.move(game, move)
        visitor.open_table(game)
    deal_afresh()
    assert {"HX-Refresh", "HX-Redirect"} & set(visitor.poll().headers)


def test_the_table_its_feed_and_its_records_say_so(wait, chats, ana, beto, game):
    ana.ok("POST", at(game, "feeds"), chats.at("slack"))
    visitor = Visitor.signed_in_as(beto).open_table(game)
    deal_afresh()
    wait(minutes=10)
    assert RESTORED in visitor.open_table(game).text("main")
    assert RESTORED in chats.said
    [voided] = beto.events(game, "round_voided")
    assert "gone back to a backup" in voided["text"]
    for route in ("replay/1/", "export.txt"):
        assert voided["text"] in visitor.open(f"/t/{game['id']}/{route}").response.content.decode()
    assert game["round"]["commitment"] in visitor.open_table(game, "check", "1").text()


def test_the_game_plays_on_and_is_replayed_verified_and_coached(tmp_path, ana, beto):
    game = start_game(ana, beto, rules={"dice": 1})
    ana.move(game, "1x3")
    deal_afresh()
    assert play_out(game, [ana, beto])["status"] == "finished"
    assert integrity.fault_in(game["id"]) == ""
    (saved := tmp_path / "game.json").write_text(json.dumps(ana.get(at(game, "export"))))
    call_command("verify_game", saved, stdout=(said := StringIO()))
    assert said.getvalue() == (
        "Verified. Legal moves: 3. Rounds whose dice match their commitment: 2. "
        "Rounds that the server dealt again after a restore: 1.\n"
    )
    coached = Visitor.signed_in_as(ana).open_table(game, "coach")
    assert (coached.status, len(coached.page.select(".story .remark"))) == (200, 1)


def test_a_damaged_game_is_repaired_first_or_named_and_stops_no_other(ana, beto):
    mendable, ruined, sound = (start_game(ana, beto) for _ in range(3))
    Game.objects.filter(pk=mendable["id"]).update(state={"round": 1})
    Deal.objects.filter(game=ruined["id"]).delete()
    assert deal_afresh() == Redealt(games=2, damaged=[ruined["id"]])
    for before in (mendable, sound):
        assert_dealt_afresh(ana, before)
