import contextlib
import os
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from dudo_site.server import addresses, workers
from dudo_site.server.banner import banner
from dudo_site.server.stopping import PromptServer
from games import links


class Command(BaseCommand):
    help = "Migrates the database, then runs the web server, Celery's workers and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with contextlib.suppress(KeyboardInterrupt), _listen(host, port) as listener:
            _migrate()
            origins = addresses.origins(host, listener.getsockname()[1])
            links.announce(origins[0])
            config = uvicorn.Config(
                "dudo_site.asgi:application",
                log_config=None,
                access_log=False,
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=1,
            )
            config.load()
            workers.start()
            self.stdout.write(banner([settings.BASE_URL] if settings.BASE_URL else origins))
            self.stdout.flush()
            PromptServer(config).run(sockets=[listener])
        # Python would wait for a sender stuck on a slow server. Its lease covers for it instead.
        sys.stdout.flush()
        os._exit(0)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return addresses.listen(host, port)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port."
        ) from None


def _migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(
            f"Cannot open the database (check DATABASE_URL and DUDO_DATA_DIR): {error}"
        ) from None
    connection.close()
