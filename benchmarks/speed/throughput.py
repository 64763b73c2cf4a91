"""Durable moves a second against boardgame.io, on one PostgreSQL and the same cores. Needs npm."""

import shutil
import socket
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.rig.load import after, play, start_tables
from benchmarks.rig.sites import site
from tests.support.services import empty_database
from tests.support.waiting import eventually, free_port

PROCESSES, CLIENTS = (1, 2), (4, 16)
ROUNDS, SECONDS, TABLES = 3, 6, 96


@contextmanager
def running_peer(postgres: Any) -> Iterator[Callable[[int, int], int]]:
    with ExitStack() as exits:
        folder = exits.enter_context(tempfile.TemporaryDirectory())
        shutil.copytree(Path(__file__).parent / "boardgame_io", folder, dirs_exist_ok=True)
        subprocess.run(["npm", "install", "--silent"], cwd=folder, check=True)
        database = exits.enter_context(empty_database(postgres.url))
        ports = [free_port() for _ in range(max(PROCESSES))]
        for port in ports:
            command = ["env", "NODE_ENV=production", "node", "server.js", str(port), database]
            exits.callback(subprocess.Popen(command, cwd=folder).kill)
            eventually(partial(_listens, port))

        def stored() -> int:
            with psycopg.connect(database) as reader:
                rows = reader.execute("""SELECT (state->>'_stateID')::int FROM "Games" """)
                return sum(moves for (moves,) in rows)

        def load(processes: int, clients: int) -> int:
            before = stored()
            arguments = map(str, (clients, TABLES, SECONDS, *ports[:processes]))
            moves = int(subprocess.check_output(["node", "load.js", *arguments], cwd=folder))
            # boardgame.io answers before it writes, so check that every counted move was stored.
            eventually(lambda: stored() - before == moves)
            return moves

        yield load


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def load_dudo(server: Any, tables: list[Any], processes: int, clients: int) -> int:
    """The tables are shared between the processes, as the peer's have to be."""
    tables[:] = [table for table in tables if table.game["version"] < 50]
    tables += start_tables(server.port, TABLES - len(tables))
    until = after(SECONDS)

    def on_one(number: int) -> int:
        port = (server.port, server.other_port)[number]
        return play(port, tables[number::processes], clients=clients // processes, until=until)

    with ThreadPoolExecutor(processes) as pool:
        return sum(pool.map(on_one, range(processes)))


def main() -> None:
    with site("postgres") as server, running_peer(server.postgres) as load_peer:
        contenders: dict[str, Callable[[int, int], int]] = {
            "Dudo": partial(load_dudo, server, []),
            "boardgame.io": load_peer,
        }
        rates: dict[tuple[str, int, int], list[float]] = {}
        # Taking turns evens out a machine whose speed drifts.
        for _, processes, clients, name in product(range(ROUNDS), PROCESSES, CLIENTS, contenders):
            moves = contenders[name](processes, clients)
            rates.setdefault((name, processes, clients), []).append(moves / SECONDS)
    best = dict.fromkeys(contenders, 0.0)
    for (name, processes, clients), found in sorted(rates.items()):
        best[name] = max(best[name], rate := statistics.median(found))
        print(f"{name:13}{processes} processes {clients:2} clients {rate:5.0f} moves a second")
    print(f"Best against best: {best['Dudo'] / best['boardgame.io']:.2f}")


if __name__ == "__main__":
    main()
