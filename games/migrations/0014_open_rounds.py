import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_plain_help"),
    ]

    operations = [
        migrations.CreateModel(
            name="OpenRound",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The game's, after this round's last move."
                    ),
                ),
                ("state", models.JSONField(help_text="Its opener, order and bids.")),
                ("turn", models.PositiveSmallIntegerField(help_text="The seat that is to move.")),
                (
                    "turn_started_at",
                    models.DateTimeField(help_text="Set while it waits for a person.", null=True),
                ),
                (
                    "deadline",
                    models.DateTimeField(
                        help_text="When the turn's own clock runs out.", null=True
                    ),
                ),
                ("reminder_at", models.DateTimeField(null=True)),
                (
                    "warning_at",
                    models.DateTimeField(help_text="When to warn of a time-out.", null=True),
                ),
                ("nudged_at", models.DateTimeField(null=True)),
                (
                    "time_left",
                    models.PositiveIntegerField(
                        help_text="Seconds, while the clock is stopped.", null=True
                    ),
                ),
                ("plan_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["number"],
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="club",
            name="house_rules",
            field=models.JSONField(default=dict, help_text="A `preset`, and `rules` to change."),
        ),
        migrations.AddField(
            model_name="club",
            name="time_zone",
            field=models.CharField(default="UTC", max_length=64),
        ),
        migrations.AddField(
            model_name="game",
            name="bell_at",
            field=models.DateTimeField(help_text="When the bell rings.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="bell_reminder_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="bell_seconds_left",
            field=models.PositiveIntegerField(help_text="Kept during a pause.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="closing_warning_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="game_seconds",
            field=models.PositiveIntegerField(
                help_text="From the start to the bell, in a game that is dealt all at once.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="deals_at",
            field=models.DateTimeField(
                help_text="Set while it waits for its weekly hour.", null=True
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="drawn_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="Of the latest leg, if any."
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="hour",
            field=models.PositiveSmallIntegerField(default=18),
        ),
        migrations.AddField(
            model_name="season",
            name="weekday",
            field=models.PositiveSmallIntegerField(
                help_text="From 0 for Monday, if legs are dealt weekly.", null=True
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="missed_at",
            field=models.DateTimeField(help_text="The latest time-out that counted.", null=True),
        ),
        migrations.RenameField("seat", "plan", "plans"),
        migrations.AlterField(
            model_name="seat",
            name="plans",
            field=models.JSONField(help_text="By round. As secret as a cup.", null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="state",
            field=models.JSONField(help_text="The score, once the game starts.", null=True),
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(fields=["deals_at"], name="season_deals"),
        ),
        migrations.AddField(
            model_name="openround",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="open_rounds",
                to="games.game",
            ),
        ),
        migrations.AddConstraint(
            model_name="openround",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_open_round"),
        ),
    ]
