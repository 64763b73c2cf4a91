from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_seats_yet_to_accept"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="chosen_pace",
            field=models.CharField(blank=True, help_text="The pace first picked.", max_length=32),
        ),
        migrations.AlterField(
            model_name="game",
            name="chosen_preset",
            field=models.CharField(blank=True, help_text="The preset first picked.", max_length=32),
        ),
        migrations.AlterField(
            model_name="game",
            name="deadline",
            field=models.DateTimeField(
                help_text="When the turn ends, or the bell rings.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="edition",
            field=models.PositiveIntegerField(default=0, help_text="A rise reloads open pages."),
        ),
        migrations.AlterField(
            model_name="game",
            name="has_feed",
            field=models.BooleanField(default=False, help_text="If false, moves look for no feed."),
        ),
        migrations.AlterField(
            model_name="game",
            name="held",
            field=models.BooleanField(default=False, help_text="A moderator has paused it."),
        ),
        migrations.AlterField(
            model_name="game",
            name="invite_seq",
            field=models.PositiveIntegerField(default=0, help_text="The event that replaced it."),
        ),
        migrations.AlterField(
            model_name="game",
            name="table_number",
            field=models.PositiveSmallIntegerField(help_text="Counted within its leg.", null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="warning_at",
            field=models.DateTimeField(
                help_text="When to warn of a time-out or closing.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="handover",
            name="confirmed_at",
            field=models.DateTimeField(help_text="When the last one needed did so.", null=True),
        ),
        migrations.AlterField(
            model_name="handover",
            name="is_agreed",
            field=models.BooleanField(default=False, help_text="The holder has said yes."),
        ),
        migrations.AlterField(
            model_name="handover",
            name="is_objected",
            field=models.BooleanField(default=False, help_text="The holder has said no."),
        ),
        migrations.AlterField(
            model_name="member",
            name="was_removed",
            field=models.BooleanField(default=False, help_text="Bars rejoining by this link."),
        ),
        migrations.AlterField(
            model_name="message",
            name="hidden",
            field=models.BooleanField(default=False, help_text="A moderator has hidden it."),
        ),
        migrations.AlterField(
            model_name="season",
            name="leg",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="The last leg that was drawn."
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="counts",
            field=models.JSONField(
                help_text="The player's bids, bluffs, calls and rolls.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="looked_round",
            field=models.PositiveIntegerField(help_text="The last round looked at.", null=True),
        ),
        migrations.AlterField(
            model_name="seat",
            name="missed_round",
            field=models.PositiveIntegerField(
                help_text="The last round in which the player did not move, plan or look.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="on_holiday",
            field=models.BooleanField(
                default=False, help_text="The story has announced a holiday."
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="plan_round",
            field=models.PositiveIntegerField(help_text="The last round planned for.", null=True),
        ),
        migrations.AlterField(
            model_name="standing",
            name="is_told",
            field=models.BooleanField(default=False, help_text="The member has had the result."),
        ),
        migrations.AlterField(
            model_name="study",
            name="edition",
            field=models.PositiveSmallIntegerField(
                help_text="The version of the coach that made it."
            ),
        ),
        migrations.AlterField(
            model_name="study",
            name="moves",
            field=models.PositiveIntegerField(help_text="How many remarks there will be."),
        ),
    ]
