"""`restore` and `deal_afresh`: what they say, and that one cut off leaves no old dice in play."""

import sys

import pytest

from tests.support.api import in_turn, play_out, start_game
from tests.support.environment import POSTGRES_URL, ROOT
from tests.support.restoring import assert_dealt_afresh
from tests.support.server import Cluster, Server, running_server

KILLED_AT_THE_SECOND_DEAL = """
import os
from dudo_site.cli import main
from games.engine import play

void_round = play.void_round

def void_one(*arguments):
    play.void_round = lambda *arguments: os._exit(9)
    return void_round(*arguments)

play.void_round = void_one
main()
"""


def cut_off(server, *arguments):
    dying = Server(server.folder)
    dying.environment = server.environment | {"PYTHONPATH": str(ROOT)}
    dying.command = (sys.executable, "-c", KILLED_AT_THE_SECOND_DEAL)
    assert dying.manage(*arguments).returncode == 9


def assert_says_what_is_undone(finished):
    assert finished.returncode == 0, finished.stderr
    for words in ("dealt afresh: 2.", "Deletions have been undone", "Revoked tokens work again"):
        assert words in finished.stdout


@pytest.mark.once
@pytest.mark.thorough
def test_a_restore_that_is_cut_off_leaves_the_present_data(tmp_path):
    with running_server(tmp_path, postgres_url="") as server:
        players = server.guests("Ana", "Beto")
        games = [start_game(*players) for _ in range(2)]
        server.manage("backup", "backup.zip").check_returncode()
        for game in games:
            play_out(game, players)
        assert "Stop it first" in server.manage("deal_afresh").stderr
    cut_off(server, "restore", "backup.zip")
    assert server.sql("SELECT status FROM games_game") == [("finished",)] * 2
    assert_says_what_is_undone(server.manage("restore", "backup.zip"))
    assert server.sql("SELECT max(round) FROM games_deal GROUP BY game_id") == [(2,)] * 2


@pytest.mark.thorough
def test_nothing_starts_after_a_deal_afresh_that_was_cut_off_until_it_is_run_again(tmp_path):
    with running_server(tmp_path) as server:
        ana, _ = players = server.guests("Ana", "Beto")
        games = [start_game(*players) for _ in range(2)]
        in_turn(games[0], players)[0].move(games[0], "2x5")
        before = [ana.see(game) for game in games]
        server.stop()

        cut_off(server, "deal_afresh")
        server.launch("serve", *server.parts["serve"])
        assert server.processes["serve"].wait(60) == 1
        assert "`deal_afresh` has not finished" in server.output
        if POSTGRES_URL:
            shared = {name: server.environment[name] for name in ("DATABASE_URL", "REDIS_URL")}
            cluster = Cluster(tmp_path, **shared)
            assert "`deal_afresh` has not finished" in cluster.manage("beat").stderr

        assert_says_what_is_undone(server.manage("deal_afresh"))
        server.start()
        for game in before:
            assert_dealt_afresh(ana, game)


@pytest.mark.once
def test_deal_afresh_refuses_a_database_that_nothing_was_restored_into(tmp_path):
    assert "Restore the backup into it first" in Server(tmp_path).manage("deal_afresh").stderr
