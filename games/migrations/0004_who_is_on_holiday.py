from typing import Any

from django.db import migrations
from django.utils import timezone


def mark_those_on_holiday(apps: Any, schema_editor: Any) -> None:
    """Their tables have been told already, and must not be told again."""
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    covered = seats.filter(game__status="playing", player__holiday_until__gt=timezone.now())
    covered.exclude(game__on_timeout="forfeit", game__turn_seconds__isnull=False).update(
        on_holiday=True
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0003_holidays_at_tables"), ("accounts", "0002_emblems")]
    operations = [migrations.RunPython(mark_those_on_holiday, migrations.RunPython.noop)]
