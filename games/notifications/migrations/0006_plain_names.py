import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifications", "0005_clubs")]

    operations = [
        migrations.RenameField("delivery", "device", "destination"),
        migrations.RenameField("delivery", "lane", "courier"),
        migrations.AlterField(
            "delivery",
            "destination",
            models.ForeignKey(
                help_text="A letter has none.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="notifications.destination",
            ),
        ),
    ]
