from django.db import migrations


class Migration(migrations.Migration):
    """PostgreSQL cannot alter a table in the transaction that has just written to it."""

    dependencies = [("games", "0015_rounds_opened")]

    operations = [
        migrations.RemoveField("game", "deadline"),
        migrations.RemoveField("game", "nudged_at"),
        migrations.RemoveField("game", "plan_at"),
        migrations.RemoveField("game", "reminder_at"),
        migrations.RemoveField("game", "time_left"),
        migrations.RemoveField("game", "turn"),
        migrations.RemoveField("game", "turn_started_at"),
        migrations.RemoveField("game", "warning_at"),
    ]
