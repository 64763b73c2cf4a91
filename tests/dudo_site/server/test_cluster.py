"""Web, workers and beat as separate processes on PostgreSQL and Redis."""

import signal
from datetime import datetime

import psutil
import pytest

from games.plumbing import limits
from tests.support.api import Api, at, in_turn, over_http, start_game
from tests.support.environment import needs_postgres
from tests.support.server import Cluster, running_server
from tests.support.smtp import add_address, running_smtp
from tests.support.streams import listening, until
from tests.support.waiting import eventually, free_port

pytestmark = needs_postgres


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with running_smtp() as smtp:
        settings = {"EMAIL_URL": smtp.url, "DUDO_RATE_LIMITS": "on"}
        with running_server(folder, kind=Cluster, **settings) as running:
            running.smtp = smtp
            yield running


def at_port(port, player):
    return Api(over_http(f"http://127.0.0.1:{port}"), player.token)


def test_every_process_starts_without_a_word(cluster):
    assert cluster.output == ""


def test_a_stream_hears_a_move_made_on_another_process_and_a_workers_reply(cluster):
    [ana] = cluster.guests("Ana")
    elsewhere = at_port(cluster.other_port, ana)
    game = ana.do(ana.do(ana.create(), "bots", level="normal"), "start")
    eventually(lambda: ana.see(game)["you"]["legal"])
    with listening(cluster, ana, at(game, "stream"), repeats=True) as events:
        # The second `ready` says that this process has joined the others.
        until(events, "ready")
        least = ana.see(game)["you"]["legal"]["least"]["6"]
        moved = elsewhere.move(game, f"{least}x6")
        version = moved["version"]
        while version == moved["version"]:
            version = next(data for name, data in events if name == "game")["version"]
        assert version > moved["version"]


def test_a_limit_is_shared_between_processes(cluster):
    [ana] = cluster.guests("Ana")
    for _ in range(limits.TEST_NOTICES.most):
        ana.ok("POST", "/notifications/test/")
    elsewhere = at_port(cluster.other_port, ana)
    assert elsewhere.refused("POST", "/notifications/test/") == "429 rate_limited"


def test_with_two_beats_and_two_clocks_a_slow_player_is_mailed_and_timed_out_once(cluster):
    extras = {f"second {name}": cluster.parts[name] for name in ("beat", "clock", "notices")}
    for name, arguments in extras.items():
        cluster.launch(name, *arguments)
    players = cluster.guests("Ana", "Beto")
    for seat, player in enumerate(players):
        add_address(player, f"{seat}@example.org", cluster.smtp)
    game = start_game(*players, name="home", clock={"turn_seconds": 20})
    slow, address = in_turn(game, players)[0], f"{game['round']['turn']}@example.org"
    eventually(lambda: "Your time ran out at home" in cluster.smtp.subjects(address), seconds=60)
    assert cluster.stop(signal.SIGTERM, only=extras) in (0, -signal.SIGTERM)
    assert cluster.smtp.subjects(address)[-4:] == [
        "Your turn at home",
        "Half your time is gone at home",
        "Your time is nearly up at home",
        "Your time ran out at home",
    ]
    [acted] = slow.events(game, "bid")
    assert datetime.fromisoformat(acted["at"]) >= datetime.fromisoformat(game["round"]["deadline"])


@pytest.mark.parametrize(("how", "status"), [(signal.SIGTERM, 0), (signal.SIGKILL, -9)])
def test_web_runs_several_processes_on_one_port_and_takes_them_with_it(cluster, how, status):
    port = free_port()
    cluster.launch("many", "web", "--port", port, "--processes", 2)
    cluster.ports.append(port)
    try:
        cluster.wait_until_healthy()
    finally:
        cluster.ports.remove(port)
    [ana] = cluster.guests("Ana")
    assert at_port(port, ana).get("/me/")["name"] == "Ana"
    children = psutil.Process(cluster.processes["many"].pid).children()
    assert len(children) >= 2
    assert cluster.stop(how, only=["many"]) == status
    assert eventually(lambda: not any(map(is_working, children)))


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
