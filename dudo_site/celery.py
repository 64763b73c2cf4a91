"""The Celery application, for `celery -A dudo_site` and for the embedded workers."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dudo_site.settings")


def make_app() -> Celery:
    made = Celery("dudo", set_as_current=False, include=["games.tasks"])
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = make_app()
app.set_default()
