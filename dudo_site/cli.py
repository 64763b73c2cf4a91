"""Django's management commands, with a bad setting or a lost database told in one line."""

import os
import secrets
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from dudo_site import __version__


def main() -> None:
    # Left to itself, Django would print its own version and not Dudo's.
    if "--version" in sys.argv[1:] or sys.argv[1:] == ["version"]:
        sys.stdout.write(f"{__version__}\n")
        return
    if sys.argv[1:2] == ["restore"]:
        # The backup holds the secret key, so `restore` must be able to start without one.
        os.environ["DUDO_SECRET_KEY"] = secrets.token_urlsafe(50)
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dudo_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError as error:
        sys.exit(f"Cannot use the database (check DATABASE_URL and DUDO_DATA_DIR): {error}")
