"""What a monitor is told, and what a player is told when the database fails."""

from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection

from games.plumbing.changes import shared_redis
from tests.support.api import at, spoken
from tests.support.dice import everything_stored
from tests.support.pages import Visitor
from tests.support.waiting import free_port


def health(client, route="/healthz"):
    answer = client.get(route)
    assert answer.status_code == (200 if answer.json()["ok"] else 503)
    return answer.json()


@contextmanager
def database_down():
    def refuse(*_):
        raise OperationalError("the connection is lost")

    with connection.execute_wrapper(refuse):
        yield


def test_a_sound_server_is_healthy(wait, game, client):
    wait(seconds=0)
    assert health(client) == {
        "ok": True,
        "database": {"ok": True},
        "broker": {"ok": True},
        "clock": {"ok": True, "heartbeat_seconds": 0, "lag_seconds": 0},
        "outbox": {"ok": True, "depth": 0, "lag_seconds": 0},
    }


def test_a_stopped_clock_fails_health_but_not_readiness(wait, game, client, time_machine, caplog):
    wait(seconds=0)
    time_machine.shift(12 * 3600 + 40)
    assert health(client)["clock"] == {"ok": False, "heartbeat_seconds": 43240, "lag_seconds": 40}
    assert health(client, "/readyz")["ok"]
    assert caplog.records == []


def test_mail_that_waits_shows_as_depth_and_then_as_a_failure(wait, ana, client, time_machine):
    ana.ok("POST", "/me/email/", {"email": "ana@example.org"})
    time_machine.shift(30)
    assert health(client)["outbox"] == {"ok": True, "depth": 1, "lag_seconds": 30}
    time_machine.shift(600)
    assert health(client)["outbox"]["ok"] is False


def test_a_lost_broker_is_named(wait, client, settings, request):
    wait(seconds=0)
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    request.addfinalizer(shared_redis.cache_clear)
    assert [name for name, part in health(client).items() if part == {"ok": False}] == ["broker"]


def test_with_the_database_down_every_door_says_503(ana, game, client):
    anas = Visitor.signed_in_as(ana)
    with database_down():
        assert health(client, "/readyz") == {"ok": False, "database": {"ok": False}}
        assert ana.refused("GET", "/games/") == "503 unavailable"
        assert ana.cannot(game, "moves", version=game["version"], **spoken("1x2")) == (
            "503 unavailable"
        )
        assert anas.open_table(game).status == 503
        assert "cannot reach its database" in anas.text()
        assert anas.open("/admin/").status == 503


@contextmanager
def disk_full():
    """SQLite is given no more pages. PostgreSQL is made to raise its own error for it."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("CREATE TABLE ballast (weight)")
            cursor.execute(
                "CREATE TRIGGER fill AFTER INSERT ON games_event "
                "BEGIN INSERT INTO ballast VALUES (zeroblob(50000000)); END"
            )
            cursor.execute("PRAGMA max_page_count = 1")
            undo = ["PRAGMA max_page_count = 1073741823", "DROP TRIGGER fill", "DROP TABLE ballast"]
        else:
            cursor.execute(
                "CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql "
                "AS 'BEGIN RAISE disk_full; END'"
            )
            cursor.execute(
                "CREATE TRIGGER fill AFTER INSERT ON games_event EXECUTE FUNCTION fill()"
            )
            undo = ["DROP FUNCTION fill CASCADE"]
        try:
            yield
        finally:
            for statement in undo:
                cursor.execute(statement)


@pytest.mark.django_db(transaction=True)
def test_with_the_disk_full_a_move_gets_503_changes_nothing_and_can_be_sent_again(ana, game):
    move, before = {"version": game["version"], **spoken("1x2")}, everything_stored()
    with disk_full():
        assert ana.refused("POST", at(game, "moves"), move) == "503 unavailable"
    assert "disk is full" in ana.problem["detail"]
    assert everything_stored() == before
    assert ana.do(game, "moves", **move)["version"] == game["version"] + 1
