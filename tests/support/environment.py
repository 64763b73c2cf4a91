"""What the tests take from the machine they run on."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

POSTGRES_URL = os.environ.get("DUDO_TEST_DATABASE_URL", "")

SITE_VARIABLES = (
    "DATABASE_URL",
    "DUDO_BASE_URL",
    "DUDO_DATA_DIR",
    "DUDO_HSTS",
    "DUDO_LOG_LEVEL",
    "DUDO_MAIL_FROM",
    "DUDO_PROXY_COUNT",
    "DUDO_PUSH_HOSTS",
    "DUDO_RATE_LIMITS",
    "DUDO_SECRET_KEY",
    "DUDO_SIGNUPS",
    "DUDO_STAFF_2FA",
    "EMAIL_URL",
    "REDIS_URL",
)

needs_postgres = pytest.mark.skipif(
    not POSTGRES_URL, reason="needs PostgreSQL and Redis: run scripts/with-postgres scripts/test"
)


def program(*names):
    """The first of these that is installed. A missing one skips the test, but fails CI."""
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{names[0]} is not installed")
    return found


def clean_environment(**variables):
    kept = {name: value for name, value in os.environ.items() if name not in SITE_VARIABLES}
    kept.pop("DJANGO_SETTINGS_MODULE", None)
    return kept | {name: str(value) for name, value in variables.items()}
