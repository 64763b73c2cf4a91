"""The load: players who keep moving and remember what was acknowledged, and some who never move."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count, cycle
from threading import Event
from typing import Any

from allauth.account.models import EmailAddress

from benchmarks.rig.load import Client, Table, UnansweredError
from games.accounts.models import Player
from games.values.clocks import OnTimeout

MOVERS, TABLES_EACH, PAUSE_SECONDS = 4, 4, 0.05
SLOW_CLOCK = 20

Acknowledged = tuple[str, dict[str, Any]]


class Crowd:
    def __init__(self, ports: list[int]) -> None:
        self.ports = ports
        self.acknowledged: list[Acknowledged] = []
        self.answers: list[int] = []
        """The status of every try at a move, in order. It is 0 when no answer came."""
        self.abandoned: list[str] = []
        self._leaving = Event()

    @contextmanager
    def playing(self) -> Iterator[None]:
        client = Client(self.ports[0])
        idlers = client.guests(30)
        EmailAddress.objects.bulk_create(
            EmailAddress(user=player, email=f"{player.pk}@example.org", verified=True)
            for player in Player.objects.all()
        )
        with ThreadPoolExecutor(MOVERS + 1) as pool:
            jobs = [pool.submit(self._abandon_tables, idlers)]
            jobs += [
                pool.submit(self._move, self.ports[n % len(self.ports)]) for n in range(MOVERS)
            ]
            try:
                yield
            finally:
                self._leaving.set()
            for job in jobs:
                job.result()

    @contextmanager
    def counting(self) -> Iterator[Counter[int]]:
        first, tally = len(self.answers), Counter[int]()
        yield tally
        tally.update(self.answers[first:])

    def _move(self, port: int) -> None:
        client, tables = Client(port), list[Table]()
        for turn in count():
            tables = [table for table in tables if not table.is_over]
            if self._leaving.wait(PAUSE_SECONDS):
                return
            if len(tables) < TABLES_EACH:
                with suppress(UnansweredError):
                    tables.append(Table.start(client, client.guests(3)))
            if tables:
                self._try_a_move(client, tables[turn % len(tables)])

    def _try_a_move(self, client: Client, table: Table) -> None:
        """A move that got no answer is sent again unchanged, as a phone would send it."""
        path, token, move = table.next_move()
        status, answer = client.send("POST", path, token, move)
        self.answers.append(status)
        if status == 200:
            self.acknowledged.append((table.game["id"], move))
            table.game = answer

    def _abandon_tables(self, idlers: list[str]) -> None:
        """Abandons tables, so that time-outs, bots' moves and mail fall due during every fault."""
        client, people = Client(self.ports[-1]), cycle(idlers)
        clocks = cycle({"turn_seconds": SLOW_CLOCK, "on_timeout": each} for each in OnTimeout)
        while not self._leaving.wait(1):
            with suppress(UnansweredError):
                tokens, clock = [next(people), next(people)], next(clocks)
                table = Table.start(client, tokens, bots=2, clock=clock, rules={"dice": 1})
                self.abandoned.append(table.game["id"])
