from typing import Any

from django.db import migrations
from django.utils import timezone


def have_the_clock_look(apps: Any, schema_editor: Any) -> None:
    """A holiday now stops a bell. The clock's visit pauses those games that it should."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    now = timezone.now()
    running = games.filter(status="playing", round_seconds__isnull=False, due_at__gt=now)
    running.filter(season=None, seats__player__holiday_until__gt=now).update(due_at=now)


class Migration(migrations.Migration):
    dependencies = [("games", "0010_places_tidied"), ("accounts", "0002_emblems")]
    operations = [migrations.RunPython(have_the_clock_look, migrations.RunPython.noop)]
