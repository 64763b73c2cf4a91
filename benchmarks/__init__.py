"""Measurements against the real server. Run one with `scripts/bench NAME`."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
