"""The Celery application, for `celery -A dudo_site` and for this site's own commands."""

import os
from typing import Any

import django
from celery import Celery, signals
from django.apps import apps
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dudo_site.settings")


def make_app() -> Celery:
    # Celery's own Django support connects to the database anew for every task, and puts the
    # current folder first on the import path. The receivers below do the rest of its work.
    made = Celery("dudo", set_as_current=False, include=["games.tasks"], fixups=[])
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


@signals.import_modules.connect
def _set_up_django(**_: Any) -> None:
    if not apps.ready:
        django.setup()


@signals.setup_logging.connect
def _keep_our_logging(**_: Any) -> None:
    """Having any receiver stops Celery from putting its own handlers in."""


@signals.task_prerun.connect
def _drop_a_broken_connection(**_: Any) -> None:
    close_old_connections()


app = make_app()
app.set_default()
