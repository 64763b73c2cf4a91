import contextlib
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from uvicorn.supervisors import Multiprocess

from dudo_site import startup
from dudo_site.server import web
from dudo_site.server.stopping import PromptServer


class Command(BaseCommand):
    help = "Runs the web server alone, on PostgreSQL and Redis."

    def add_arguments(self, parser: ArgumentParser) -> None:
        web.add_address_arguments(parser)
        parser.add_argument(
            "--processes", type=int, default=1, help="one for each core; default: 1"
        )

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        if processes < 1:
            raise CommandError("--processes must be 1 or more.")
        startup.require_shared_services()
        config = web.config(processes=processes)
        with contextlib.suppress(KeyboardInterrupt), web.listen(host, port) as listener:
            if processes == 1:
                PromptServer(config).run(sockets=[listener])
            else:
                Multiprocess(config, sockets=[listener]).run()
