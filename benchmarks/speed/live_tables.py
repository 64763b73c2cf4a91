"""Fifty live tables of ten and a television: from a move being sent to all eleven having it."""

import asyncio
import resource
import statistics
import time
from itertools import cycle
from random import Random
from typing import Any

from benchmarks.rig.load import Client, Table
from benchmarks.rig.screens import Screen
from benchmarks.rig.sites import chosen_stacks, cpu_seconds, pids_of, site

TABLES, PLAYERS = 50, 10
SECONDS_A_MOVE, MOVES_EACH = 6, 16
LONGEST_ROUND = 10


def room(server: Any) -> list[Screen]:
    """Its screens are shared between the site's web processes."""
    client, ports = Client(server.port), cycle(server.ports)
    tokens = client.guests(PLAYERS)
    game = Table.start(client, tokens, max_players=PLAYERS, clock={"turn_seconds": 600}).game
    phones = [Screen(next(ports), f"/t/{game['id']}/", client.session_of(each)) for each in tokens]
    return [*phones, Screen(next(ports), f"/tv/{game['invite']}")]


async def play(screens: list[Screen], chance: Random) -> list[float]:
    """Gives each move's delay. Tables keep time on their own, so they do sometimes coincide."""
    first, delays = time.monotonic() + chance.uniform(0, SECONDS_A_MOVE), []
    bids_left = chance.randint(2, LONGEST_ROUND)
    for number in range(MOVES_EACH):
        due = first + number * SECONDS_A_MOVE + chance.uniform(0, 1)
        await asyncio.sleep(due - time.monotonic())
        [mover] = [each for each in screens if 'class="picker"' in each.hand]
        following = mover.reached[-1][0] + 1
        await mover.move(doubts=not bids_left)
        bids_left = bids_left - 1 if bids_left else chance.randint(2, LONGEST_ROUND)
        while not all(each.has(following) for each in screens):
            await asyncio.sleep(0.2)
        # Counted from when the move was due, so that a late load cannot hide a slow server.
        delays.append(max(each.has(following) or 0 for each in screens) - due)
    return delays


async def evening(server: Any, rooms: list[list[Screen]]) -> tuple[list[float], float]:
    async with asyncio.TaskGroup() as tasks:
        following = []
        for screen in (each for screens in rooms for each in screens):
            await screen.open()
            following.append(tasks.create_task(screen.follow()))
        await asyncio.sleep(2)
        began, spent = time.monotonic(), cpu_seconds(pids_of(server))
        played = await asyncio.gather(*(play(each, Random(n)) for n, each in enumerate(rooms)))
        cores = (cpu_seconds(pids_of(server)) - spent) / (time.monotonic() - began)
        for each in following:
            each.cancel()
    return [delay for delays in played for delay in delays], cores


def main() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for stack in chosen_stacks():
        with site(stack) as server:
            delays, cores = asyncio.run(evening(server, [room(server) for _ in range(TABLES)]))
        median, p95 = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
        print(
            f"{stack:9}{len(delays)} moves: median {median:.2f} s, p95 {p95:.2f} s, "
            f"worst {max(delays):.2f} s. The site used {cores:.2f} of a core."
        )


if __name__ == "__main__":
    main()
