from typing import Any

from django.db import migrations, models


def tell_them_apart(apps: Any, schema_editor: Any) -> None:
    """Before a game started, `away` stood for a seat that a rematch was keeping."""
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    seats.filter(away=True, game__started_at=None).update(away=False, yet_to_accept=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_bells_on_holiday")]

    operations = [
        migrations.AlterField(
            "seat",
            "away",
            models.BooleanField(default=False, help_text="The stand-in plays until they are back."),
        ),
        migrations.AddField(
            "seat",
            "yet_to_accept",
            models.BooleanField(default=False, help_text="A rematch is keeping the seat."),
        ),
        migrations.RunPython(tell_them_apart),
    ]
