"""Django's management commands, with a bad setting or a lost database told in one line."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dudo_site.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        sys.exit(f"Cannot use the database (check DATABASE_URL and DUDO_DATA_DIR): {error}")
