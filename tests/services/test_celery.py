"""The clock and the mail with real workers, beat and SMTP, and nobody looking."""

import socket
from datetime import datetime

import pytest

from tests.support.api import start_game
from tests.support.environment import POSTGRES_URL
from tests.support.server import running_server
from tests.support.smtp import add_address, running_smtp
from tests.support.waiting import eventually


def test_a_slow_player_is_reminded_warned_and_timed_out(tmp_path):
    with running_smtp() as smtp, running_server(tmp_path, EMAIL_URL=smtp.url) as server:
        players = server.guests("Ana", "Beto")
        for player in players:
            add_address(player, f"{player.name.lower()}@example.org", smtp)
        games = {
            rule: start_game(*players, name=rule, clock={"turn_seconds": 20, "on_timeout": rule})
            for rule in ("stand_in", "forfeit")
        }
        eventually(lambda: sum("ran out" in each for each in smtp.subjects()) == 2, seconds=60)
        for rule, game in games.items():
            slow = players[game["round"]["turn"]]
            told = [s for s in smtp.subjects(f"{slow.name.lower()}@example.org") if rule in s]
            assert [s.removesuffix(f" at {rule}") for s in told if s.startswith(("Y", "H"))] == [
                "Your turn",
                "Half your time is gone",
                "Your time is nearly up",
                "Your time ran out",
            ]
            acted = slow.events(game)[game["last_seq"]]
            assert acted[rule] is True
            deadline = datetime.fromisoformat(game["round"]["deadline"])
            assert datetime.fromisoformat(acted["at"]) >= deadline


def bot_has_moved(ana):
    game = ana.do(ana.do(ana.create(), "bots", level="normal"), "start")
    if game["you"]["legal"]:
        game = ana.move(game, "1x2")
    return lambda: ana.see(game)["version"] > game["version"]


def test_a_mail_server_that_hangs_does_not_hold_up_the_clock(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        with running_server(tmp_path, EMAIL_URL=url) as server:
            [ana] = server.guests("Ana")
            ana.ok("POST", "/me/email/", {"email": "ana@example.org"})
            silent.settimeout(30)
            with silent.accept()[0]:
                assert eventually(bot_has_moved(ana))
                assert "was not sent" not in server.output


@pytest.mark.skipif(not POSTGRES_URL, reason="set DUDO_TEST_DATABASE_URL to test with Redis")
def test_moves_succeed_while_redis_is_down_and_the_clock_catches_up(tmp_path):
    with running_server(tmp_path, DUDO_RATE_LIMITS="on") as server:
        server.redis.stop()
        moved = bot_has_moved(*server.guests("Ana"))
        server.redis.start()
        assert eventually(moved, seconds=60)
