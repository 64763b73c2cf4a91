from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_turns_leave_the_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="openround",
            name="last_by_stand_in",
            field=models.BooleanField(default=False, help_text="It made the standing bid."),
        ),
        migrations.AddField(
            model_name="openround",
            name="planned",
            field=models.JSONField(
                default=list, help_text="The `seq` of each bid that a plan made."
            ),
        ),
    ]
