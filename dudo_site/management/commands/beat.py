from typing import Any

from django.core.management import BaseCommand

from dudo_site import startup
from dudo_site.server import workers


class Command(BaseCommand):
    help = "Runs Celery beat, which has the workers sweep for what is due. Two do no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        startup.require_shared_services()
        workers.run_beat()
