"""Each release's data opens whole in this one, and its games play on to the end."""

import gzip
import json
import re
import sys
import tomllib
import zipfile
from contextlib import ExitStack
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

import pytest

from tests.support.api import Api, at, play_on
from tests.support.environment import POSTGRES_URL, ROOT
from tests.support.restoring import assert_dealt_afresh
from tests.support.server import Server
from tests.support.services import empty_database
from tests.support.waiting import eventually

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/backup.zip"))

AT_A_TIME = (
    "import datetime, time_machine; from dudo_site.cli import main;"
    "time_machine.travel(datetime.datetime.fromisoformat({!r}), tick={}).start(); main()"
)
LET_GO = (
    "from games.actions.staff import interventions; from games.accounts.models import Player;"
    "interventions.resume(game_id={!r}, moderator=Player.objects.get(is_staff=True), reason='-')"
)


def only_what_was_there(now, then):
    """A later release may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: only_what_was_there(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(only_what_was_there, now, then))
    return now


def corrected(answer, language, origin):
    """0.1.0 named a deleted player in English to everyone. Links name the server that is asked.

    0.2.0 explained a puzzle with the rival's Dudo and Calza added together, and gave the tables of
    every club and season the same names. Its Spanish could break a line before a per cent sign.
    """
    name = {"en": "Deleted player", "es": "Jugador eliminado"}[language]
    text = re.sub(
        r'"link": "https?://[^/]+', f'"link": "{origin}', json.dumps(answer, ensure_ascii=False)
    )
    text = re.sub(
        r", y tu rival la desafía el 49(\s)% de las veces\.",
        r". En el asiento de tu rival, el bot experto responde con Dudo el 34\1% de las veces, "
        r"y con Calza el 9\1%.",
        text,
    )
    if language == "es":
        text = re.sub(r"(?<=\d) %", "\N{NO-BREAK SPACE}%", text)
    season = {"en": "season", "es": "temporada"}[language]
    season += " 1" if answer.get("status") == "finished" else " 2"
    text = re.sub(r'"(Leg 1, table 1|Fecha 1, mesa 1)"', rf'"\1 · {season} · Los Pérez"', text)
    return json.loads(text.replace("Deleted player", name))


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
@pytest.mark.thorough
def test_its_data_opens_whole_and_plays_on(tmp_path, release):
    then = json.loads(gzip.decompress((release / "seen.json.gz").read_bytes()))
    games = {state: {"id": game_id} for state, game_id in then["games"].items()}
    server = Server(tmp_path, PYTHONPATH=ROOT)
    server.command = (sys.executable, "-c", AT_A_TIME.format(then["at"], False))
    with ExitStack() as stack:
        # As an upgrade finds it. A restore would deal the open rounds afresh.
        with zipfile.ZipFile(release / "backup.zip") as backup:
            backup.extractall(tmp_path / "data")
        if POSTGRES_URL:
            server.environment["DATABASE_URL"] = stack.enter_context(empty_database(POSTGRES_URL))
            server.manage("move_to_postgres").check_returncode()
        stack.callback(server.stop)
        server.start()

        players = [Api(server.send, token) for token in then["answers"]]
        for player, answers in zip(players, then["answers"].values(), strict=True):
            for route, answer in answers.items():
                expected = corrected(answer, answers["/me/"]["language"], server.origin)
                assert only_what_was_there(player.get(route), answer) == expected, route
        assert Api(server.send).ok("POST", "/sign-in/password/", then["sign_in"])

        server.stop()
        later = datetime.fromisoformat(then["at"]) + timedelta(minutes=1)
        server.command = (sys.executable, "-c", AT_A_TIME.format(later.isoformat(), True))
        server.start()
        assert eventually(lambda: f"To: {then['sign_in']['email']}" in server.output)
        ana, beto, cleo, dora = players
        ana.do(games["waiting"], "start")
        beto.do(games["finished"], "rematch")
        for state, returning in (("asleep", ana), ("asleep", beto), ("away", cleo)):
            returning.do(games[state], "back")
        dora.ok("DELETE", "/me/holiday/")
        if "challenged" in games:
            cleo.do(games["challenged"], "join")
            assert beto.seek("no_hurry")["id"] == games["seeking"]["id"]
        server.manage("shell", "-c", LET_GO.format(games["held"]["id"])).check_returncode()
        for game in games.values():
            seated = [each for each in players if each.request("GET", at(game)).is_success]
            eventually(
                partial(play_on, game, [p for p in seated if p.see(game)["you"]]), seconds=90
            )
        assert "None is stuck" in server.manage("check_games").stdout
        assert [line for line in server.logged if line["level"] != "warning"] == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
@pytest.mark.thorough
@pytest.mark.once
def test_its_backup_restores_with_every_open_round_dealt_afresh(tmp_path, release):
    then = json.loads(gzip.decompress((release / "seen.json.gz").read_bytes()))
    server = Server(tmp_path, PYTHONPATH=ROOT)
    server.command = (sys.executable, "-c", AT_A_TIME.format(then["at"], False))
    restored = server.manage("restore", release / "backup.zip")
    [(playing,)] = server.sql("SELECT count(*) FROM games_game WHERE status = 'playing'")
    assert f"Games dealt afresh: {playing}." in restored.stdout, restored.stderr
    assert "None is stuck" in server.manage("check_games").stdout
    # With the clock running, a stand-in that is to open would move before the comparison.
    server.sql("UPDATE games_game SET due_at = NULL")
    with ExitStack() as stack:
        stack.callback(server.stop)
        server.start()
        compared = set()
        for token, answers in then["answers"].items():
            player = Api(server.send, token)
            for route in answers.keys() & {f"/games/{each}/" for each in then["games"].values()}:
                before = corrected(answers[route], answers["/me/"]["language"], server.origin)
                if before["status"] == "playing":
                    assert_dealt_afresh(player, before)
                else:
                    assert only_what_was_there(player.get(route), before) == before, route
                compared.add(before["status"])
        assert compared >= {"waiting", "playing", "finished"}


def test_this_version_has_a_fixture():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert version in [each.name for each in RELEASES], "Run python -m tests.stored.make"
