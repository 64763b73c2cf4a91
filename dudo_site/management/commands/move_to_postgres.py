from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command

from dudo_site.environment import DATABASE_FILE, KEY_FILE
from dudo_site.storage import moving


class Command(BaseCommand):
    help = "Copies the data folder's SQLite database into an empty PostgreSQL at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        rows = moving.move_to_postgres(settings.DATA_DIR / DATABASE_FILE)
        self.stdout.write(f"Copied {rows} rows. The SQLite file is unchanged.")
        if (key := settings.DATA_DIR / KEY_FILE).exists():
            self.stdout.write(f"Set DUDO_SECRET_KEY to the text in {key} to keep people signed in.")
        call_command("check_games", stdout=self.stdout)
