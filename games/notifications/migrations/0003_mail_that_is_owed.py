"""Apart from the change of tables, which PostgreSQL will not mix with changes to their rows."""

from typing import Any

from django.db import migrations


def give_it_a_destination(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    destinations = apps.get_model("notifications", "Destination").objects.using(database)
    deliveries = apps.get_model("notifications", "Delivery").objects.using(database)
    owed = deliveries.filter(channel="email", player__isnull=False, due_at__isnull=False)
    for player_id in set(owed.values_list("player", flat=True)):
        mailbox = destinations.create(
            player_id=player_id, channel="email", digest=f"email:{player_id}"
        )
        owed.filter(player=player_id).update(device=mailbox)


class Migration(migrations.Migration):
    dependencies = [("notifications", "0002_destinations")]

    operations = [migrations.RunPython(give_it_a_destination)]
