import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    """Makes room for what the next one converts."""

    dependencies = [
        ("games", "0007_puzzles"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ShelvedNotes",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("notes", models.TextField(help_text="Private, and so as secret as a cup.")),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=CASCADE, related_name="+", to="games.game"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("game", "player"), name="one_shelf")
                ],
            },
        ),
        migrations.RemoveConstraint("entry", "one_entry_per_leg"),
        migrations.RemoveConstraint("member", "one_place_in_a_club"),
        migrations.RemoveConstraint("standing", "one_standing"),
        migrations.AddField(
            "entry",
            "attendance",
            models.CharField(
                blank=True,
                choices=[("played", "Played"), ("missed", "Missed"), ("not_needed", "Not Needed")],
                max_length=16,
            ),
        ),
        migrations.AddField(
            "entry",
            "parts",
            models.PositiveIntegerField(help_text="Its points, kept exact.", null=True),
        ),
        migrations.AddField("entry", "won", models.BooleanField(default=False)),
        migrations.AddField(
            "handover",
            "code",
            models.CharField(blank=True, help_text="Shown to the taker.", max_length=6),
        ),
        migrations.AddField(
            "handover",
            "confirmed_at",
            models.DateTimeField(help_text="When enough of them had.", null=True),
        ),
        migrations.AddField(
            "handover",
            "confirmed_by",
            models.JSONField(default=list, help_text="The places that have typed the code."),
        ),
        migrations.AddField(
            "handover",
            "is_objected",
            models.BooleanField(default=False, help_text="To, by the former holder."),
        ),
        migrations.AddField(
            "seat",
            "looked_round",
            models.PositiveIntegerField(help_text="The last that they saw.", null=True),
        ),
        migrations.AddField(
            "seat",
            "member",
            models.ForeignKey(
                help_text="The place in a club whose holder sits here, as each deal finds it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.member",
            ),
        ),
        migrations.AddField("standing", "is_champion", models.BooleanField(default=False)),
        migrations.AddField("standing", "never_came", models.BooleanField(default=False)),
        migrations.AddField(
            "standing",
            "parts",
            models.PositiveIntegerField(default=0, help_text="Its points, kept exact."),
        ),
    ]
