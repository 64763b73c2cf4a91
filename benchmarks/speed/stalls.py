"""The slowest move while every kind of heavy or stalling client is at work, and their own times."""

import socket
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import psutil

from benchmarks.rig.cloning import clone
from benchmarks.rig.load import Client, Table, start_tables
from benchmarks.rig.sites import chosen_stacks, connect_to, site
from games.accounts.models import Player
from games.models import Event, Seat
from games.values.clubs import MOST_MEMBERS
from tests.support.stalling import stops_reading

GAMES = 2000


def played_out(client: Client, players: int) -> Table:
    table = Table.start(client, client.guests(players))
    while not table.is_over:
        table.move(client)
    return table


def veteran(client: Client, server: Any) -> str:
    """The token of someone who has finished `GAMES` games."""
    table = played_out(client, 2)
    connect_to(server)
    clone([table.game["id"]], GAMES - 1)
    player = Player.objects.get(public_id=table.game["seats"][0]["player"])
    seats = Seat.objects.filter(game__id__startswith=table.game["id"][:6], number=0)
    Event.objects.filter(game__in=seats.values("game"), details__seat=0).update(actor=player)
    seats.update(player=player)
    return table.tokens[0]


def full_club(client: Client) -> tuple[str, str]:
    """Makes a club with the most members allowed. Returns its path and its organiser's token."""
    organiser, *others = client.guests(MOST_MEMBERS)
    club = client.ok("POST", "/clubs/", organiser, {"name": "Everyone"})
    for token in others:
        client.ok("POST", f"/clubs/{club['id']}/join/", token, {"invite": club["invite"]})
    return f"/clubs/{club['id']}", organiser


def download(port: int, token: str) -> None:
    connection = Client(port).connection
    connection.request("GET", "/api/v1/me/data/", headers={"Authorization": f"Bearer {token}"})
    assert sum(b'"dudo-game"' in line for line in connection.getresponse()) == GAMES


def huge_header(port: int) -> None:
    with socket.create_connection(("127.0.0.1", port)) as link, suppress(ConnectionError):
        link.sendall(b"GET / HTTP/1.1\r\nX: " + b"a" * 40_000_000)


def expect(status: int, port: int, *request: Any) -> None:
    client = Client(port)
    client.connection.timeout = 300
    assert (got := client.send(*request)[0]) == status, (request[:2], got)


def nuisances(port: int, long: Table, token: str) -> dict[str, Sequence[Callable[[], object]]]:
    game, seated = f"/games/{long.game['id']}", long.tokens[0]
    club, organiser = full_club(Client(port))
    guess = {"email": "ana@example.org", "password": "a guess"}
    refused = partial(partial, expect, 400, port, "POST")

    def download_and_leave() -> None:
        download(port, token)
        expect(204, port, "DELETE", "/me/", token)

    return {
        "40 MB of header": [partial(huge_header, port)] * 4,
        "a name of accents": [refused("/guests/", "", {"name": "a" + "\u0301" * 10_000})],
        "a long seat order": [refused(f"{game}/seats/order/", seated, {"order": [0] * 20_000})],
        "the coach, for six": [partial(expect, 200, port, "GET", f"{game}/coach/", seated)] * 6,
        "eight passwords": [refused("/sign-in/password/", "", guess)] * 8,
        "the first schemas": [partial(Client(port).page, "/api/v1/schema/") for _ in range(4)],
        "download and delete": [download_and_leave],
        "a leg for 200": [partial(expect, 201, port, "POST", f"{club}/seasons/", organiser, {})],
    }


def timed(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def extra_memory(server: Any, token: str) -> tuple[float, float]:
    """Returns the most extra memory that a download takes, in MB, and the seconds that it takes."""
    web = psutil.Process(next(iter(server.processes.values())).pid)
    before = most = web.memory_info().rss
    with ThreadPoolExecutor() as pool:
        running = pool.submit(timed, partial(download, server.port, token))
        while not running.done():
            most = max(most, web.memory_info().rss)
            time.sleep(0.02)
    return (most - before) / 1e6, running.result()


def measure(stack: str) -> None:
    with site(stack) as server, ExitStack() as exits, ThreadPoolExecutor(40) as pool:
        client, port = Client(server.port), server.port
        token, long = veteran(client, server), played_out(client, 6)
        tables = start_tables(port, 20)
        memory, seconds = extra_memory(server, token)
        print(f"{stack:9}A download of {GAMES} games: {seconds:.1f} s, {memory:.0f} MB more")
        for _ in range(8):
            exits.enter_context(stops_reading(port))
            exits.enter_context(socket.create_connection(("127.0.0.1", port)))
        running = {
            name: [pool.submit(timed, each) for each in work]
            for name, work in nuisances(port, long, token).items()
        }
        waits = []
        while not all(each.done() for work in running.values() for each in work):
            waits.append(timed(partial(next(t for t in tables if not t.is_over).move, client)))
            time.sleep(0.05)
        for name, work in running.items():
            print(f"{stack:9}{name:22}{max(each.result() for each in work):6.1f} s")
        middle, worst = statistics.median(waits), max(waits)
        print(f"{stack:9}{len(waits)} moves meanwhile: median {middle:.3f} s, worst {worst:.3f} s")


if __name__ == "__main__":
    for chosen in chosen_stacks():
        measure(chosen)
