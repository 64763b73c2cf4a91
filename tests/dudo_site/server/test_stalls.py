"""Clients that are slow, silent or greedy, against the real server."""

import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from django.urls import resolve

from dudo_site.server import pools
from tests.support.api import play_out, start_game
from tests.support.environment import ROOT
from tests.support.server import Server, running_server
from tests.support.stalling import LARGE_FILE, stops_reading
from tests.support.waiting import eventually

SHORTER_LIMITS = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from dudo_site import cli
from dudo_site.server import connections, pools
connections.SECONDS_TO_ASK = connections.SECONDS_TO_READ = 2
pools.POOLS["passwords"].most_waiting = 2
cli.main()
"""


class Impatient(Server):
    command = (sys.executable, "-c", SHORTER_LIMITS)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("stalls"), kind=Impatient) as running:
        yield running


def connected(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=20)


def all_that_comes(link):
    heard = b""
    with suppress(ConnectionError):
        while more := link.recv(1 << 20):
            heard += more
    return heard


def test_clients_that_stop_reading_hold_no_thread_and_are_dropped(server):
    players = server.guests("Ana", "Beto")
    with ExitStack() as exits:
        links = [exits.enter_context(stops_reading(server.port)) for _ in range(12)]
        assert server.get("/rules/").status_code == 200
        assert play_out(start_game(*players, rules={"dice": 1}), players)["status"] == "finished"

        def is_dropped():
            try:
                links[0].send(b"\r\n")
            except ConnectionError:
                return True

        eventually(is_dropped)
    assert len(server.get(LARGE_FILE).content) > 1_000_000
    assert server.logged == []


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HTTP/1.1\r\nHo", b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n"],
    ids=["nothing", "half a head", "no body"],
)
def test_a_request_that_never_ends_is_closed(server, sent):
    with connected(server) as link:
        link.sendall(sent)
        assert all_that_comes(link) == b""


def test_a_huge_header_is_refused_before_it_has_arrived(server):
    with connected(server) as link:
        link.sendall(b"GET / HTTP/1.1\r\nX-Long: " + b"a" * 70_000)
        assert b"64 KB at most" in all_that_comes(link)
    assert server.get("/rules/", headers={"X-Long": "a" * 30_000}).status_code == 200


def test_a_crowd_of_passwords_is_turned_away_and_moves_are_not(server):
    players = server.guests("Ana", "Beto")
    guess = json.dumps({"email": "ana@example.org", "password": "a guess"})
    headers = {"Content-Type": "application/json"}
    with ThreadPoolExecutor(8) as pool:
        asked = [
            pool.submit(server.send, "POST", "/api/v1/sign-in/password/", guess, headers)
            for _ in range(8)
        ]
        assert play_out(start_game(*players, rules={"dice": 1}), players)["status"] == "finished"
    answers = [each.result() for each in asked]
    assert {each.status_code for each in answers} == {400, 503}
    assert {each.json()["code"] for each in answers} == {"invalid", "unavailable"}


def test_first_requests_for_the_schema_may_come_together(server):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(server.get, ["/api/v1/schema/"] * 4))
    assert {(each.status_code, each.text) for each in answers} == {(200, answers[0].text)}


def test_a_download_comes_in_parts_and_is_whole(server):
    ana, _ = players = server.guests("Ana", "Beto")
    games = [play_out(start_game(*players, rules={"dice": 1}), players)["id"] for _ in range(3)]
    head = f"Authorization: Bearer {ana.token}\r\nAccept-Encoding: gzip\r\nConnection: close"
    with connected(server) as link:
        link.sendall(f"HEAD /api/v1/me/data/ HTTP/1.1\r\nHost: x\r\n{head}\r\n\r\n".encode())
        assert b"content-length" not in all_that_comes(link)
    assert [each["id"] for each in ana.get("/me/data/")["games"]] == games


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/api/v1/games/abc/moves/", "moves"),
        ("POST", "/t/abc/move/", "moves"),
        ("POST", "/account/sign-in/password/", "passwords"),
        ("POST", "/account/password/", "passwords"),
        ("PUT", "/api/v1/me/password/", "passwords"),
        ("POST", "/admin/login/", "passwords"),
        ("GET", "/t/abc/coach/", "heavy"),
        ("GET", "/api/v1/games/abc/coach/", "heavy"),
        ("GET", "/account/data.json", "heavy"),
        ("POST", "/account/merge/", "heavy"),
        ("DELETE", "/api/v1/me/", "heavy"),
        ("HEAD", "/api/v1/me/data/", "heavy"),
        ("GET", "/api/v1/schema/", "heavy"),
        ("GET", "/t/abc/export.txt", "heavy"),
        ("POST", "/api/v1/clubs/abc/seasons/", "heavy"),
        ("POST", "/t/abc/plan/set/", "moves"),
        ("GET", "/api/v1/me/", "pages"),
        ("GET", "/t/abc/", "tables"),
        ("GET", "/t/abc/about/", "pages"),
    ],
)
def test_each_route_has_its_lane(method, path, lane):
    assert resolve(path)
    assert pools.lane_for(method, path) == lane
