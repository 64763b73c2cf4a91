from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from dudo_site.storage import backups


class Command(BaseCommand):
    help = "Saves the SQLite database and the secret key as one file. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", type=Path, help="a new file, or a folder for a dated one")

    def handle(self, *args: Any, target: Path, **options: Any) -> None:
        self.stdout.write(f"Saved {backups.back_up(target)}. It holds every cup: keep it private.")
