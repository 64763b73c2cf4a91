"""The uvicorn set-up that the `serve` and `web` commands share."""

import socket
from argparse import ArgumentParser

import uvicorn
from django.core.management import CommandError

from dudo_site.server import open_files
from dudo_site.server.stopping import stop_if_orphaned


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument(
        "--lan",
        dest="host",
        action="store_const",
        const="0.0.0.0",
        help="serves the home network: the same as --host 0.0.0.0",
    )
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")


def listen(host: str, port: int) -> socket.socket:
    open_files.raise_the_limit()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ipv4_too = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=ipv4_too)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port."
        ) from None
    # Accepted connections inherit this. Without it each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def config(*, processes: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        "dudo_site.asgi:application",
        workers=processes,
        http="dudo_site.server.connections:LimitedProtocol",
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        # This outlasts a proxy's idle time-out, so the proxy never uses a closing connection.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=30,
        callback_notify=stop_if_orphaned,
        timeout_notify=1,
    )
