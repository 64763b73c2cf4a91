"""Starts the bare endpoint, and plays on it."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.rig.load import Client
from tests.support.environment import ROOT
from tests.support.server import Server
from tests.support.services import empty_database
from tests.support.waiting import eventually

MATCHES = 64


@dataclass
class Match:
    pk: int
    is_over = False

    def move(self, client: Client) -> None:
        move = {"version": 1, "type": "bid", "quantity": 3, "face": 2}
        client.ok("POST", f"/matches/{self.pk}/", body=move)


@contextmanager
def running_bare(postgres: Any) -> Iterator[Any]:
    with ExitStack() as exits:
        folder = Path(exits.enter_context(tempfile.TemporaryDirectory()))
        database = exits.enter_context(empty_database(postgres.url)) if postgres else ""
        server = Server(folder, DATABASE_URL=database, PYTHONPATH=ROOT)
        server.command, server.redis = (sys.executable, "-m", "benchmarks.speed.bare"), None
        exits.callback(server.stop)
        server.launch("bare", server.port, MATCHES)
        eventually(lambda: Client(server.port).send("POST", "/matches/0/", body={})[0] == 200)
        yield server
