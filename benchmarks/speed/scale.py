"""The time that a request or an idle sweep takes with a million games, against 1,000."""

import statistics
import time
from collections.abc import Callable
from itertools import cycle
from typing import Any

import httpx
from django.db import connections
from django.test import override_settings

from benchmarks.rig.cloning import clone
from benchmarks.rig.load import Client, Table
from benchmarks.rig.sites import chosen_stacks, connect_to, site
from games.accounts.models import Player
from games.actions.upkeep import clock
from games.delivery import sending as delivery
from tests.support.staff import signed_in
from tests.support.waiting import eventually

SIZES, SAMPLES = (1000, 1_000_000), 200

Trials = dict[str, Callable[[], object]]


def fill(server: Any, games: int) -> None:
    """Half are in their second round, and half have finished."""
    client = Client(server.port)
    playing, finished = (Table.start(client, client.guests(2), rules={"dice": n}) for n in (5, 1))
    for _ in range(8):
        playing.move(client)
    while not finished.is_over:
        finished.move(client)
    connect_to(server)
    clone([playing.game["id"], finished.game["id"]], games // 2)
    # After so long a copy the site refuses writes for a while, until it has caught up.
    eventually(lambda: client.send("POST", "/guests/", body={"name": "A"})[0] == 201, seconds=600)


def trials(server: Any) -> Trials:
    connect_to(server)
    client = Client(server.port)
    tokens = client.guests(4)
    watched, *tables = (Table.start(client, tokens) for _ in range(10))
    for _ in range(8):
        watched.move(client)
    me = Player.objects.get(public_id=client.ok("GET", "/me/", tokens[0])["id"])
    Player.objects.filter(pk=me.pk).update(is_staff=True, is_superuser=True)
    browser = httpx.Client(
        base_url=server.origin, cookies=session_for(server, me), trust_env=False, timeout=120
    )
    database, turns = connections["default"], cycle(tables)

    def sweep() -> None:
        connections["default"] = database
        clock.sweep()
        delivery.sweep()

    def page(address: str) -> Callable[[], object]:
        return lambda: browser.get(address).raise_for_status()

    return {
        "move": lambda: next(turns).move(client),
        "table page": page(f"/t/{watched.game['id']}/"),
        "my games": page("/"),
        "idle sweep": sweep,
        "admin's games": page("/admin/games/game/"),
    }


def session_for(server: Any, player: Player) -> dict[str, str]:
    with override_settings(SECRET_KEY=server.environment["DUDO_SECRET_KEY"]):
        return {name: cookie.value for name, cookie in signed_in(player).cookies.items()}


def timed(trial: Callable[[], object]) -> float:
    began = time.perf_counter()
    trial()
    return 1000 * (time.perf_counter() - began)


def measure(stack: str) -> None:
    key = {"DUDO_SECRET_KEY": "for-this-benchmark-alone" * 3}
    with site(stack, **key) as small, site(stack, **key) as large:
        for server, games in zip((small, large), SIZES, strict=True):
            fill(server, games)
        # Only now, since a connection would be closed as idle while the large site was filled.
        sites = [trials(small), trials(large)]
        for name in sites[0]:
            samples = SAMPLES // 10 if name.startswith("admin") else SAMPLES
            # Taking turns evens out a machine whose speed drifts.
            pairs = [[timed(each[name]) for each in sites] for _ in range(samples)]
            few, many = map(statistics.median, zip(*pairs, strict=True))
            print(f"{stack:9}{name:14}{few:7.1f} ms {many:7.1f} ms {many / few:5.2f} x")


def main() -> None:
    for stack in chosen_stacks():
        measure(stack)


if __name__ == "__main__":
    main()
