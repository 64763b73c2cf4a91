"""Sites to measure, with every commit synced to disk, and what they use of the machine."""

import argparse
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil
from django.db import connections

from dudo_site import environment
from tests.support.server import Cluster, Server, running_server
from tests.support.services import running_postgres

STACKS = ("sqlite", "postgres")


def chosen_stacks() -> Sequence[str]:
    parser = argparse.ArgumentParser()
    parser.add_argument("--stack", choices=STACKS, action="append", help="default: both")
    return parser.parse_args().stack or STACKS


@contextmanager
def site(stack: str, **variables: Any) -> Iterator[Any]:
    """The embedded server, or separate processes with a PostgreSQL and a Redis of their own."""
    with ExitStack() as exits:
        folder = Path(exits.enter_context(tempfile.TemporaryDirectory()))
        postgres = exits.enter_context(running_postgres()) if stack == "postgres" else None
        kind, url = (Cluster, postgres.url) if postgres else (Server, "")
        server = exits.enter_context(
            running_server(folder, postgres_url=url, kind=kind, **variables)
        )
        server.postgres = postgres
        yield server


def connect_to(server: Any) -> None:
    """Points this process's models at the server's database."""
    with patch.dict("os.environ", DATABASE_URL=server.environment.get("DATABASE_URL", "")):
        config = environment.database(Path(server.environment["DUDO_DATA_DIR"]))
    connections["default"].close()
    del connections["default"]
    connections.settings["default"] = connections.configure_settings({"default": config})["default"]


def pids_of(server: Any) -> list[int]:
    """Returns the ids of the server's processes and its Redis, but not its PostgreSQL."""
    redis = [server.redis.process] if server.redis else []
    return [process.pid for process in (*server.processes.values(), *redis)]


def cpu_seconds(pids: Iterable[int]) -> float:
    """Sums the CPU time of these processes and their children, living or ended."""
    total = 0.0
    for parent in map(psutil.Process, pids):
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total
