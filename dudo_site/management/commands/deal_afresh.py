from contextlib import nullcontext
from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from dudo_site.storage import lock, redealing


class Command(BaseCommand):
    help = (
        "After pg_restore, or after copying a database back: migrates it, and deals every open "
        "round afresh. Run it before starting any process."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        with lock.server_stopped() if connection.vendor == "sqlite" else nullcontext():
            redealt = redealing.migrate_and_deal_afresh()
        self.stdout.write(redealing.report(redealt))
