import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifications", "0001_initial")]

    operations = [
        migrations.AlterModelTable("device", "notifications_device"),
        migrations.RenameModel("Device", "Destination"),
        migrations.AddField(
            "destination", "channel", models.CharField(default="push", max_length=16)
        ),
        migrations.AlterField(
            "destination",
            "endpoint",
            models.TextField(help_text="Its address. Empty for mail, whose address allauth keeps."),
        ),
        migrations.AlterField(
            "destination",
            "player",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="destinations",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="Device",
            fields=[],
            options={"proxy": True, "indexes": [], "constraints": []},
            bases=("notifications.destination",),
        ),
        migrations.AlterField(
            "delivery", "channel", models.CharField(default="email", max_length=16)
        ),
        migrations.AlterField("delivery", "lane", models.CharField(default="email", max_length=16)),
        migrations.AlterField(
            "delivery",
            "device",
            models.ForeignKey(
                help_text="Its destination, on any channel. A letter has none.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="notifications.destination",
            ),
        ),
    ]
