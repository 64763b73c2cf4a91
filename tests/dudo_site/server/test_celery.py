"""The clock and the mail with real workers, beat and SMTP, and nobody looking."""

import signal
import socket
from datetime import datetime

import pytest

from tests.support.api import start_game
from tests.support.environment import needs_postgres
from tests.support.push import running_push_service
from tests.support.server import Cluster, Server, running_server
from tests.support.smtp import add_address, running_smtp
from tests.support.waiting import eventually

TOPICS = ["turns", "reminders"]


def slow_table(server, smtp, push, rule):
    """Gives the game, and the player in turn with what they have been pushed and mailed."""
    players = server.guests("Ana", "Beto")
    phones = [push.subscribe(player) for player in players]
    for seat, player in enumerate(players):
        add_address(player, f"{rule}{seat}@example.org", smtp)
        player.ok("PATCH", "/notifications/settings/", {"email": TOPICS, "push": TOPICS})
    game = start_game(*players, name="home", clock={"turn_seconds": 20, "on_timeout": rule})
    seat = game["round"]["turn"]

    def four_of_each():
        told = phones[seat].titles[:4], smtp.subjects(f"{rule}{seat}@example.org")[1:5]
        return min(map(len, told)) == 4 and told

    return game, players[seat], four_of_each


@pytest.mark.once
def test_a_slow_player_is_reminded_warned_and_timed_out(tmp_path):
    with (
        running_smtp() as smtp,
        running_push_service() as push,
        running_server(tmp_path, EMAIL_URL=smtp.url, DUDO_PUSH_HOSTS="127.0.0.1") as server,
    ):
        tables = {rule: slow_table(server, smtp, push, rule) for rule in ("stand_in", "forfeit")}
        last_words = {
            "stand_in": "Your time ran out at home",
            "forfeit": "Your time ran out, and you lost by forfeit at home",
        }
        for rule, (game, slow, four_of_each) in tables.items():
            pushed, mailed = eventually(four_of_each, seconds=60)
            at_stake = ", and the game is at stake" if rule == "forfeit" else ""
            or_else = ". Move, or you forfeit" if rule == "forfeit" else ""
            assert (
                pushed
                == mailed
                == [
                    "Your turn at home",
                    f"Half your time is gone at home{at_stake}",
                    f"Your time is nearly up at home{or_else}",
                    last_words[rule],
                ]
            )
            acted = slow.events(game)[game["last_seq"]]
            assert acted[rule] is True
            deadline = datetime.fromisoformat(game["round"]["deadline"])
            assert datetime.fromisoformat(acted["at"]) >= deadline


def bot_has_moved(ana):
    game = ana.do(ana.do(ana.create(), "bots", level="normal"), "start")
    if game["you"]["legal"]:
        game = ana.move(game, "1x2")
    return lambda: ana.see(game)["version"] > game["version"]


@pytest.mark.once
def test_a_hanging_mail_server_and_device_delay_no_move_no_other_push_and_no_stop(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent, running_push_service() as push:
        url = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
        with running_server(tmp_path, EMAIL_URL=url, DUDO_PUSH_HOSTS="127.0.0.1") as server:
            ana, beto = server.guests("Ana", "Beto")
            hanging, sound = push.subscribe(ana), push.subscribe(beto)
            hanging.hangs = True
            for number in range(5):
                ana.ok("POST", "/me/email/", {"email": f"ana{number}@example.org"})
            for _ in range(6):
                ana.ok("POST", "/notifications/test/")
                eventually(lambda: hanging.requests)
            beto.ok("POST", "/notifications/test/")
            assert eventually(lambda: sound.titles)
            assert eventually(bot_has_moved(beto))
            assert len(hanging.requests) == 1
            assert server.stop() == 0
            assert "was not sent" not in server.output


@pytest.mark.once
@pytest.mark.thorough
def test_a_worker_killed_mid_send_loses_nothing(tmp_path):
    expire_leases = (
        "from django.utils.timezone import now; from games.notifications.models import Delivery;"
        "print(Delivery.objects.filter(due_at__gt=now()).update(due_at=now()))"
    )
    with (
        running_push_service() as push,
        running_server(tmp_path, DUDO_PUSH_HOSTS="127.0.0.1") as server,
    ):
        [ana] = server.guests("Ana")
        phone = push.subscribe(ana)
        phone.hangs = True
        ana.ok("POST", "/notifications/test/")
        eventually(lambda: phone.requests)
        server.stop(signal.SIGKILL)
        phone.hangs = False
        assert server.manage("shell", "--no-imports", "-c", expire_leases).stdout == "1\n"
        server.start()
        assert eventually(lambda: phone.titles) == ["This is a test. Your notices work."]


@needs_postgres
def test_moves_succeed_while_redis_is_down_and_the_clock_catches_up(tmp_path):
    with running_server(tmp_path, DUDO_RATE_LIMITS="on") as server:
        server.redis.stop()
        moved = bot_has_moved(*server.guests("Ana"))
        server.redis.start()
        assert eventually(moved, seconds=60)


def test_a_bell_rings_once_through_a_kill(tmp_path):
    with running_server(tmp_path) as server:
        players = server.guests("Ana", "Beto", "Cleo")
        game = start_game(*players, pace="daily")
        server.hasten_the_bell(game)
        server.stop(signal.SIGKILL)
        server.start()
        eventually(lambda: players[0].events(game, "reveal"), seconds=60)
        assert players[0].see(game)["round"]["number"] == 2
        assert players[1].notices().count("round") == 2
        assert server.manage("check_games").returncode == 0


@pytest.mark.parametrize("kind", [Server, pytest.param(Cluster, marks=needs_postgres)])
def test_housekeeping_runs_at_the_start(tmp_path, kind):
    with running_server(tmp_path, kind=kind) as server:
        server.stop()
        server.sql("INSERT INTO django_session VALUES ('expired', '', '2020-01-01 00:00:00')")
        server.start()
        assert eventually(lambda: server.sql("SELECT count(*) FROM django_session") == [(0,)])
