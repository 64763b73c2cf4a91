"""Logs are JSON, and hold no token, die or address."""

import json
import logging

import pytest

from dudo_site.logs import JsonFormatter
from games.actions.play import moves
from tests.support.api import at, in_turn, spoken, start_game
from tests.support.dice import load_cups, stored_deal
from tests.support.server import running_server
from tests.support.smtp import running_smtp
from tests.support.waiting import eventually


def lines(caplog):
    return [json.loads(JsonFormatter().format(record)) for record in caplog.records]


@pytest.mark.once
def test_a_server_at_its_most_talkative_keeps_every_secret(tmp_path):
    with running_smtp() as smtp:
        smtp.recipient_answer = "450 <ana@example.org> is busy"
        with running_server(tmp_path, DUDO_LOG_LEVEL="info", EMAIL_URL=smtp.url) as server:
            banner = len(server.output.splitlines()) - len(server.logged)
            ana, _beto = players = server.guests("Ana", "Beto")
            game = start_game(*players)
            in_turn(game, players)[0].move(game, "2x5")
            ana.ok("POST", "/me/email/", {"email": "ana@example.org"})
            for path in (f"/join/{game['invite']}", f"/no/{ana.token}/", f"/?invite={ana.token}"):
                server.get(path)
            eventually(lambda: "was not sent" in server.output)
    assert len(server.output.splitlines()) - len(server.logged) == banner
    logged = json.dumps(server.logged)
    for secret in (ana.token, game["invite"], "example.org", "127.0.0.1", "Ana"):
        assert secret not in logged
    assert {"route": "/api/v1/games/<str:id>/moves/", "status": 200}.items() <= next(
        line for line in server.logged if "moves" in str(line.get("route"))
    ).items()


def test_a_crash_is_logged_by_type_and_place_without_what_it_quotes(ana, game, caplog, monkeypatch):
    def crash(state, *_):
        raise ValueError(f"{state.deal} {ana.token}")

    load_cups(game, "12345", "66666")
    monkeypatch.setattr(moves.play, "play", crash)
    with pytest.raises(ValueError, match="6, 6, 6"):
        ana.request("POST", at(game, "moves"), {"version": game["version"], **spoken("1x2")})
    [line] = lines(caplog)
    assert (line["error"], line["status"]) == ("ValueError", 500)
    assert any("actions/play/moves.py" in frame for frame in line["trace"])
    for secret in ("6, 6, 6", stored_deal(game).salt, ana.token):
        assert secret not in json.dumps(line)


def test_a_librarys_message_keeps_its_numbers_and_loses_its_words(caplog):
    logging.getLogger("kombu").error("Cannot reach %s. Again in %d s", "redis://:hunter2@x", 2)
    assert lines(caplog)[0]["message"] == "Cannot reach .... Again in 2 s"
