"""`manage.py serve` as an operator meets it."""

import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from dudo_site.server import addresses, banner
from tests.support.api import play_on, quick_move, spoken, start_game
from tests.support.environment import ROOT
from tests.support.server import running_server
from tests.support.waiting import eventually

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("serve"), first_start=True) as running:
        yield running


def test_it_says_where_to_go_and_how_to_make_a_moderator(server):
    assert f"Dudo is ready at {server.origin}/" in server.output
    assert "make_moderator NAME" in server.output
    assert server.logged == []
    assert "can sign in at /admin/" in server.manage("make_moderator", "mod").stdout


def test_debug_is_off_and_static_files_are_served(server):
    missing = server.get("/nowhere/")
    assert (missing.status_code, "DEBUG" in missing.text) == (404, False)
    for page in (missing, server.get("/admin/login/")):
        for address in re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text):
            assert server.get(address).status_code == 200


def test_a_program_plays_a_whole_game_against_bots_moved_by_celery(server):
    [ana] = server.guests("Ana")
    game = ana.create(rules={"dice": 2})
    for level in ("easy", "normal", "expert"):
        ana.do(game, "bots", level=level)
    ana.do(game, "start")
    eventually(lambda: play_on(game, [ana]), seconds=60)
    assert ana.see(game)["status"] == "finished"


def example_bot(address, folder):
    command = [sys.executable, ROOT / "examples/bot.py", address]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env={"no_proxy": "*"}, cwd=folder
    )


def test_the_example_client_keeps_its_account_and_plays_out_a_challenge(server, tmp_path):
    def has_ended(game):
        seen = ana.see(game)
        for cup in seen["open_rounds"]:
            if cup["you"]["legal"]:
                ana.do(
                    game,
                    "moves",
                    round=cup["number"],
                    version=cup["version"],
                    **spoken(quick_move(cup)),
                )
        return seen["status"] == "finished"

    [ana], profiles = server.guests("Ana"), set()
    for pace in ("all_at_once", "evening"):
        with example_bot(server.origin, tmp_path) as bot:
            try:
                profiles.add(profile := bot.stdout.readline().split("/")[-2])
                game = ana.ok("POST", f"/players/{profile}/challenge/", {"pace": pace})
                eventually(lambda game=game: has_ended(game), seconds=60)
            finally:
                bot.kill()
        assert game["seats"][1]["program"]
    assert len(profiles) == 1
    assert (tmp_path / "dudo-bot.json").stat().st_mode & 0o077 == 0


def test_the_example_client_plays_a_whole_game_from_an_invite_link(server, tmp_path):
    [ana] = server.guests("Ana")
    game = ana.do(ana.create(rules={"dice": 2}), "bots", level="expert")
    with example_bot(f"{server.origin}/join/{game['invite']}", tmp_path) as bot:
        try:
            eventually(lambda: len(ana.see(game)["seats"]) == 3)
            ana.do(game, "start")
            ana.do(game, "resign")
            said = bot.communicate(timeout=60)[0]
        finally:
            bot.kill()
    assert said == f"The game is finished. My place: {ana.see(game)['seats'][2]['place']}\n"


def test_mail_is_printed_until_a_mail_server_is_set(server):
    [ana] = server.guests("Ana")
    ana.ok("POST", "/me/email/", {"email": "ana@example.org"})
    assert eventually(lambda: "Subject: Your Dudo code" in server.output)


def test_a_chunked_body_is_read_and_a_huge_one_is_refused(server):
    def post(chunks):
        return httpx.post(f"{server.origin}/api/v1/guests/", content=chunks, trust_env=False)

    assert post(iter([b'{"name": ', b'"Ana"}'])).status_code == 201
    for huge in (iter([b" " * 40_000] * 2), b" " * 5_000_000):
        assert post(huge).json()["code"] == "too_large"


def test_a_port_in_use_is_named(server):
    second = server.manage("serve", "--port", str(server.port))
    assert second.returncode == 1
    assert f"Cannot listen on 127.0.0.1 port {server.port}" in second.stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
def test_seats_sessions_and_moves_survive_a_restart(tmp_path, how):
    with running_server(tmp_path) as server, httpx.Client(trust_env=False) as phone:
        players = server.guests("Ana", "Beto")
        game = start_game(*players)
        mover = players[game["round"]["turn"]]
        phone.get(sign_in := f"{server.origin}/account/sign-in/")
        code = mover.ok("POST", "/me/transfer-code/")["code"]
        phone.post(sign_in, data={"code": code, "csrfmiddlewaretoken": phone.cookies["dudo_csrf"]})
        acknowledged = mover.move(game, "2x5")
        with socket.create_connection(("127.0.0.1", server.port)) as unfinished:
            unfinished.sendall(
                b"POST /api/v1/games/ HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n"
            )
            assert server.stop(how) == (0 if how == signal.SIGINT else -how)
        assert (server.logged, "Traceback" in server.output) == ([], False)
        server.start()
        assert mover.see(game) == acknowledged
        assert "two fives" in phone.get(f"{server.origin}/t/{game['id']}/").text


def test_on_every_interface_a_phone_is_given_an_address_and_a_qr_code(monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.168.1.20"])
    said = banner.banner(addresses.origins("0.0.0.0", 8000))
    assert "Dudo is ready at http://192.168.1.20:8000/" in said
    assert len(said.partition("On a phone, scan:")[2].partition("Make a")[0].splitlines()) > 14
    assert "also at http://127.0.0.1:8000/" in said


def test_the_banners_commands_carry_the_servers_settings_and_no_password(monkeypatch, settings):
    settings.BASE_URL = "http://localhost:8000"
    monkeypatch.setenv("DUDO_BASE_URL", settings.BASE_URL)
    monkeypatch.setenv("EMAIL_URL", "smtp://ana:secret@example.org")
    said = banner.banner([settings.BASE_URL])
    assert "DUDO_BASE_URL=http://localhost:8000 " in said.partition("Check the set-up:")[2]
    assert ("EMAIL_URL=..." in said, "secret" in said, "--lan" in said) == (True, False, False)
