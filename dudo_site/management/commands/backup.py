from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from dudo_site.storage import backups


class Command(BaseCommand):
    help = "Saves the SQLite database and the secret key as one file. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", help="a new file, or a FOLDER/ for a dated one")
        parser.add_argument("--keep", type=int, help="delete all but so many of the folder's")

    def handle(self, *args: Any, target: str | Path, **options: Any) -> None:
        place, keep = Path(target), options.get("keep")
        if keep is not None and keep < 1:
            raise CommandError("--keep must be 1 or more.")
        if keep or str(target).endswith("/"):
            backups.make_folder(place)
        made = backups.back_up(place)
        self.stdout.write(f"Saved {made}. It holds every cup: keep it private.")
        if keep:
            backups.keep_only(keep, made=made)
