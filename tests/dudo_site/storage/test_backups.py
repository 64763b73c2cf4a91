"""Backing up a live embedded server, restoring it, and moving it to PostgreSQL."""

import json
import re
import signal
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from pathlib import Path

import httpx
import pytest

from tests.support.api import Api, at, in_turn, play_on, play_out, start_game
from tests.support.environment import POSTGRES_URL, needs_postgres
from tests.support.restoring import assert_dealt_afresh
from tests.support.server import Server, running_server
from tests.support.services import empty_database
from tests.support.waiting import eventually, free_port


def browser_of(player, server):
    browser = httpx.Client(trust_env=False)
    browser.get(sign_in := f"{server.origin}/account/sign-in/")
    code = player.ok("POST", "/me/transfer-code/")["code"]
    browser.post(sign_in, data={"code": code, "csrfmiddlewaretoken": browser.cookies["dudo_csrf"]})
    return browser


def apart_from_the_clock(answer):
    """Turns get back the time in which the server was down."""
    return re.sub(r'"deadline": "[^"]*"', "", json.dumps(answer, sort_keys=True))


@pytest.mark.once
def test_a_backup_taken_during_play_restores_elsewhere_and_plays_on(tmp_path):
    with running_server(tmp_path, postgres_url="") as server, ThreadPoolExecutor() as pool:
        players = server.guests("Ana", "Beto")
        game = start_game(*players)
        mover = in_turn(game, players)[0]
        before, browser = mover.move(game, "2x5"), browser_of(mover, server)
        backing_up = pool.submit(server.manage, "backup", tmp_path)
        while not backing_up.done():
            play_out(start_game(*players), players)
        assert backing_up.result().returncode == 0
        [backup] = tmp_path.glob("dudo-*.zip")
        assert backup.stat().st_mode & 0o077 == 0
        assert "Stop it first" in server.manage("restore", backup).stderr
        assert "exists already" in server.manage("backup", backup).stderr

        server.stop()
        server.environment["DUDO_DATA_DIR"] = str(tmp_path / "another machine")
        assert "Restored" in server.manage("restore", backup).stdout
        server.start()
        assert_dealt_afresh(mover, before)
        assert "The server was restored" in browser.get(f"{server.origin}/t/{game['id']}/").text
        assert play_out(game, players)["status"] == "finished"
        assert "None is stuck" in server.manage("check_games").stdout

        # A killed server leaves a log beside its database, which must not reach the restored one.
        server.stop(signal.SIGKILL)
        kept = server.manage("restore", backup).stdout.split("is now in ")[1].strip(".\n")
        server.start()
        assert_dealt_afresh(mover, before)
    with closing(sqlite3.connect(Path(kept, "dudo.sqlite3"))) as replaced:
        status = replaced.execute("SELECT status FROM games_game WHERE id = ?", [game["id"]])
        assert status.fetchall() == [("finished",)]


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("stopped"))
    server.manage("make_player", "Ana").check_returncode()
    server.manage("backup", "sound.zip").check_returncode()
    return server


def repacked(backup, change, folder=""):
    packed = BytesIO()
    with zipfile.ZipFile(BytesIO(backup)) as old, zipfile.ZipFile(packed, "w") as new:
        new.writestr(f"{folder}dudo.sqlite3", change(old.read("dudo.sqlite3")))
        new.writestr(f"{folder}secret_key", old.read("secret_key"))
    return packed.getvalue()


def from_the_future(database):
    with closing(sqlite3.connect(":memory:")) as opened:
        opened.deserialize(database)
        opened.execute(
            "INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '2099-01-01')"
        )
        opened.commit()
        return opened.serialize()


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda backup: backup[:-100], "is damaged, or is not a file made by `backup`"),
        (lambda backup: repacked(backup, lambda data: data[:20_000]), "damaged, or is not Dudo's"),
        (lambda backup: repacked(backup, lambda data: b""), "damaged, or is not Dudo's"),
        (lambda backup: repacked(backup, from_the_future), "written by a newer Dudo"),
    ],
    ids=["cut short", "half a database", "an empty database", "a newer release's"],
)
@pytest.mark.once
@pytest.mark.thorough
def test_a_bad_backup_is_refused_and_changes_nothing(stopped, tmp_path, spoil, told):
    database = stopped.folder / "data/dudo.sqlite3"
    before = database.read_bytes()
    (tmp_path / "bad.zip").write_bytes(spoil((stopped.folder / "sound.zip").read_bytes()))
    refused = stopped.manage("restore", tmp_path / "bad.zip")
    assert (refused.returncode, told in refused.stderr) == (1, True), refused.stderr
    assert database.read_bytes() == before


@pytest.mark.once
def test_a_backup_that_was_unzipped_and_zipped_again_in_a_folder_restores(stopped, tmp_path):
    again = repacked((stopped.folder / "sound.zip").read_bytes(), bytes, folder="copia año/")
    (tmp_path / "again.zip").write_bytes(again)
    Server(tmp_path).manage("restore", "again.zip").check_returncode()
    key = "data/secret_key"
    assert (tmp_path / key).read_text() == (stopped.folder / key).read_text()


@pytest.mark.once
@pytest.mark.thorough
@pytest.mark.parametrize("named", ["", "dudo-1", "dudo-1/dudo.sqlite3"])
def test_a_backup_that_a_browser_has_unpacked_restores(stopped, tmp_path, named):
    with zipfile.ZipFile(stopped.folder / "sound.zip") as archive:
        archive.extractall(unpacked := tmp_path / "Downloads/dudo-1")
    server = Server(tmp_path)
    assert "Restored" in server.manage("restore", unpacked.parent / named).stdout
    assert server.sql("SELECT name FROM accounts_player") == [("Ana",)]
    (unpacked / "secret_key").unlink()
    assert "no secret_key beside it" in server.manage("restore", unpacked.parent / named).stderr


@pytest.mark.once
def test_the_log_of_a_deleted_database_does_not_reach_the_restored_one(stopped, tmp_path):
    (data := tmp_path / "data").mkdir()
    with closing(sqlite3.connect(data / "dudo.sqlite3")) as lost:
        lost.executescript("PRAGMA journal_mode=WAL; CREATE TABLE stale (a)")
        log = (data / "dudo.sqlite3-wal").read_bytes()
    (data / "dudo.sqlite3").unlink()
    (data / "dudo.sqlite3-wal").write_bytes(log)
    restored = Server(tmp_path).manage("restore", stopped.folder / "sound.zip")
    assert "moves made since the backup are gone" in restored.stdout
    with closing(sqlite3.connect(data / "dudo.sqlite3")) as database:
        assert database.execute("SELECT name FROM accounts_player").fetchall() == [("Ana",)]


@needs_postgres
def test_games_in_progress_move_to_postgres_and_play_on(tmp_path):
    with running_server(tmp_path, postgres_url="") as server, empty_database(POSTGRES_URL) as new:
        ana, beto = players = server.guests("Ana", "Beto \\N 🎲")
        finished, game = play_out(start_game(*players), players), start_game(*players)
        in_turn(game, players)[0].move(game, "2x5")
        ana.say(game, "¿seguro?\t¡dudo!")
        ana.ok("PUT", at(game, "notes"), {"notes": "two\nlines"})
        server.manage("make_moderator", "mod").check_returncode()
        browser = browser_of(ana, server)
        routes = [
            "/games/",
            "/me/",
            "/notifications/",
            f"/players/{ana.id}/",
            at(finished, "export"),
        ]
        routes += [at(game), *(at(game, each) for each in ("events", "chat", "notes"))]
        before = [player.get(route) for player in players for route in routes]
        assert "Stop it first" in server.manage("move_to_postgres", DATABASE_URL=new).stderr

        server.stop()
        server.environment["DATABASE_URL"] = new
        moved = server.manage("move_to_postgres")
        assert "All 2 games replay" in moved.stdout, moved.stderr
        assert "has players" in server.manage("move_to_postgres").stderr
        (tmp_path / "data/dudo.sqlite3").unlink()
        server.start()
        after = [player.get(route) for player in players for route in routes]
        assert apart_from_the_clock(after) == apart_from_the_clock(before)
        assert "two fives" in browser.get(f"{server.origin}/t/{game['id']}/").text
        assert play_out(game, [ana, beto])["status"] == "finished"

        cleo = Api.guest("Cleo", server.send)
        fresh = cleo.do(cleo.do(cleo.create(), "bots", level="easy"), "start")
        assert eventually(lambda: play_on(fresh, [cleo]))
        server.stop()


@pytest.mark.once
@pytest.mark.thorough
def test_one_server_has_the_folder_and_leaves_one_whole_file_to_copy_or_back_up(tmp_path):
    with running_server(tmp_path, postgres_url="") as server:
        server.guests("Ana", "Beto")
        second = server.manage("serve", "--port", str(free_port()))
        assert "another server is using" in second.stderr
        assert server.stop(signal.SIGTERM) == 0
    (copy := tmp_path / "copy").write_bytes((tmp_path / "data/dudo.sqlite3").read_bytes())
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT count(*) FROM accounts_player").fetchall() == [(2,)]

    folder = tmp_path / "new/backups"
    assert server.manage("backup", f"{folder}/").returncode == 0
    [first] = folder.iterdir()
    first.rename(folder / "dudo-20200102-040000.zip")
    for name in ("dudo-20200101-040000.zip", "dudo-before-the-upgrade.zip"):
        (folder / name).touch()
    assert server.manage("backup", folder, "--keep", "2").returncode == 0
    older, _newest, mine = sorted(each.name for each in folder.iterdir())
    assert (older, mine) == ("dudo-20200102-040000.zip", "dudo-before-the-upgrade.zip")
