import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0006_plain_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="delivery",
            name="cause",
            field=models.CharField(blank=True, help_text="Why it last failed.", max_length=160),
        ),
        migrations.AlterField(
            model_name="destination",
            name="digest",
            field=models.CharField(help_text="A hash of the endpoint.", max_length=64, unique=True),
        ),
        migrations.AlterField(
            model_name="destination",
            name="failures",
            field=models.PositiveIntegerField(default=0, help_text="Failed tries in a row."),
        ),
        migrations.AlterField(
            model_name="feed",
            name="batch_ends",
            field=models.PositiveBigIntegerField(help_text="The last post being sent.", null=True),
        ),
        migrations.AlterField(
            model_name="feed",
            name="cause",
            field=models.CharField(blank=True, help_text="Why that try failed.", max_length=160),
        ),
        migrations.AlterField(
            model_name="feed",
            name="failures",
            field=models.PositiveIntegerField(default=0, help_text="Failed tries in a row."),
        ),
        migrations.AlterField(
            model_name="feed",
            name="not_before",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="The earliest next post."
            ),
        ),
        migrations.AlterField(
            model_name="notification",
            name="detail",
            field=models.JSONField(help_text="Facts for its words, by its kind.", null=True),
        ),
    ]
