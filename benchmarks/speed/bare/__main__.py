"""Serves the bare endpoint on the port that is given, with the number of matches that is given."""

import os
import sys

import django
from django.conf import settings
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.speed.bare.settings"
django.setup()
# Middleware is removed only after start-up, when allauth checks that its own is listed.
settings.MIDDLEWARE = []

from benchmarks.speed.bare.models import Match  # noqa: E402 - these need Django to be set up
from dudo_site.server import web  # noqa: E402
from dudo_site.server.stopping import PromptServer  # noqa: E402

port, matches = map(int, sys.argv[1:])
call_command("migrate", run_syncdb=True, verbosity=0)
Match.objects.bulk_create([Match(pk=pk) for pk in range(matches)])
PromptServer(web.config()).run(sockets=[web.listen("127.0.0.1", port)])
