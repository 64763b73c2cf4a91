from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from dudo_site import startup
from dudo_site.server import workers


class Command(BaseCommand):
    help = "Runs a Celery worker for one queue, on PostgreSQL and Redis. Each queue needs one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=list(workers.POOLS))

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        startup.require_shared_services()
        workers.run_worker(queue)
