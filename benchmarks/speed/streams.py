"""What 5,000 idle streams add to one web process."""

import resource
import socket
import time
from contextlib import ExitStack
from typing import Any

import psutil
from django.db import connection

from benchmarks.rig.load import Client, Table, after, play, start_tables
from benchmarks.rig.sites import connect_to, cpu_seconds, site

STREAMS, TABLES, IDLE_SECONDS = 5000, 50, 30


def open_stream(port: int, table: Table, seat: int) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", port), timeout=30)
    stream.sendall(
        f"GET /api/v1/games/{table.game['id']}/stream/ HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {table.tokens[seat]}\r\n\r\n".encode()
    )
    wait_for(stream, b"event: ready")
    return stream


def wait_for(stream: socket.socket, words: bytes) -> None:
    heard = b""
    while words not in heard:
        if not (more := stream.recv(4096)):
            raise RuntimeError(f"A stream ended after {heard!r}")
        heard += more


def usage(server: Any) -> tuple[float, int, int]:
    web = psutil.Process(server.processes["web"].pid)
    database = connection.settings_dict["PORT"]
    links = sum(bool(each.raddr) and each.raddr.port == database for each in web.net_connections())
    return web.memory_info().rss / 1e6, web.num_threads(), links


def main() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with site("postgres") as server, ExitStack() as exits:
        connect_to(server)
        tables = start_tables(server.port, TABLES)
        # Play first, so that every web thread and its connection exist before the measurement.
        play(server.port, tables, clients=8, until=after(2))
        before = usage(server)
        streams = [
            exits.enter_context(open_stream(server.port, tables[n % TABLES], n % 4))
            for n in range(STREAMS)
        ]
        pids = [server.processes["web"].pid]
        spent = cpu_seconds(pids)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(pids) - spent) / IDLE_SECONDS
        megabytes, threads, links = (
            now - was for now, was in zip(usage(server), before, strict=True)
        )
        for table in tables:
            table.move(Client(server.other_port))
        for stream in streams:
            wait_for(stream, b"event: game")
    print(
        f"{STREAMS} streams add {megabytes:.0f} MB, {threads} threads and {links} database "
        f"connections, and take {share:.1%} of a core. Each heard a move made on another process."
    )


if __name__ == "__main__":
    main()
