import contextlib
import os
import signal
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from dudo_site import soundness, startup
from dudo_site.server import addresses, web, workers
from dudo_site.server.banner import banner
from dudo_site.server.stopping import PromptServer
from dudo_site.storage import lock
from games.plumbing import links


class Command(BaseCommand):
    help = "Migrates the database, then runs the web server, Celery's workers and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        web.add_address_arguments(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Treat SIGTERM as Ctrl-C, so that a supervisor also stops the server cleanly.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with (
            contextlib.suppress(KeyboardInterrupt),
            web.listen(host, port) as listener,
            lock.serving(),
        ):
            startup.migrate()
            origins = addresses.origins(host, listener.getsockname()[1])
            links.set_origin(origins[0])
            addresses.remember(origins[0])
            config = web.config()
            config.load()
            workers.start_threads()
            self.stdout.write(banner([settings.BASE_URL] if settings.BASE_URL else origins))
            self.stdout.flush()
            PromptServer(config).run(sockets=[listener])
        soundness.fold_the_log_in()
        # A normal exit would wait for any stuck sender. Its notice is retried when the lease ends.
        sys.stdout.flush()
        os._exit(0)
