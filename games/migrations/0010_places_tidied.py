import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """Apart from the last, since PostgreSQL cannot alter a table that it has just written to."""

    dependencies = [("games", "0009_places_converted")]

    operations = [
        migrations.RemoveField("entry", "points"),
        migrations.RemoveField("handover", "is_confirmed"),
        migrations.RemoveField("handover", "notes"),
        migrations.RemoveField("handover", "undoes"),
        migrations.RemoveField("seat", "passing"),
        migrations.RemoveField("standing", "points"),
        migrations.AlterField(
            "handover",
            "status",
            models.CharField(
                choices=[("open", "Open"), ("passed", "Passed"), ("declined", "Declined")],
                default="open",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            "seat",
            "missed_round",
            models.PositiveIntegerField(
                help_text="The last that the bell played out with no move, plan or look of theirs.",
                null=True,
            ),
        ),
        migrations.AlterField("standing", "place", models.PositiveSmallIntegerField()),
        migrations.AlterField(
            "standing",
            "season",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="standings",
                to="games.season",
            ),
        ),
        migrations.AddIndex(
            "handover",
            models.Index(
                condition=models.Q(("status", "open")), fields=["id"], name="open_handovers"
            ),
        ),
        migrations.AddConstraint(
            "entry",
            models.UniqueConstraint(
                fields=("season", "leg", "table", "seat"), name="one_entry_per_seat"
            ),
        ),
        migrations.AddConstraint(
            "member", models.UniqueConstraint(fields=("club", "player"), name="one_place")
        ),
    ]
