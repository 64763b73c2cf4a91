from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from dudo_site.storage import backups, redealing


class Command(BaseCommand):
    help = (
        "Puts a backup in place of this server's data, which is kept aside, and deals every open "
        "round afresh. Stop the server first."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("backup", type=Path, help="its zip, or the folder unpacked from that")

    def handle(self, *args: Any, backup: Path, **options: Any) -> None:
        redealt, kept = backups.restore(backup)
        self.stdout.write(f"Restored {backup} into {settings.DATA_DIR}.")
        self.stdout.write(redealing.report(redealt))
        if kept:
            self.stdout.write(f"What was there is now in {kept}.")
