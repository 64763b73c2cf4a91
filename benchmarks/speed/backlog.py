"""How long 10,000 deadlines that fall together take to clear, while other games go on."""

import statistics
import time
from datetime import timedelta
from itertools import cycle

from django.utils import timezone

from benchmarks.rig.cloning import clone
from benchmarks.rig.load import Client, Table, start_tables
from benchmarks.rig.sites import chosen_stacks, connect_to, site
from games.models import Game, OpenRound

DEADLINES, MOVES_A_SECOND = 10_000, 5


def measure(stack: str) -> None:
    with site(stack) as server:
        client = Client(server.port)
        original = Table.start(client, client.guests(2), name="Late").game
        others = cycle(start_tables(server.port, 30))
        connect_to(server)
        clone([original["id"]], DEADLINES - 1)
        late, fall = Game.objects.filter(name="Late"), timezone.now() + timedelta(seconds=3)
        OpenRound.objects.filter(game__in=late).update(deadline=fall)
        late.update(due_at=fall)
        time.sleep(max(0, (fall - timezone.now()).total_seconds()))
        waits = []
        while Game.objects.filter(due_at__lte=fall).exists():
            began = time.perf_counter()
            next(others).move(client)
            waits.append(time.perf_counter() - began)
            time.sleep(max(0, 1 / MOVES_A_SECOND - waits[-1]))
        took = (timezone.now() - fall).total_seconds()
        once = late.filter(version=original["version"] + 1).count()
    print(
        f"{stack:9}{once} games timed out once each in {took:.0f} s. Meanwhile {len(waits)} moves "
        f"took a median of {statistics.median(waits):.2f} s, and at worst {max(waits):.2f} s."
    )


def main() -> None:
    for stack in chosen_stacks():
        measure(stack)


if __name__ == "__main__":
    main()
