"""Moves each game's round in play into a row of its own, and files each plan under its round."""

from typing import Any

from django.db import migrations

OF_THE_ROUND = ("opener", "palifico", "bids")
OF_ANY_TURN = ("turn_started_at", "plan_at", "nudged_at")
OF_A_TURNS_CLOCK = ("deadline", "reminder_at", "warning_at", "time_left")


def open_the_rounds(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    games, rounds = (
        apps.get_model("games", name).objects.using(database) for name in ("Game", "OpenRound")
    )
    for game_id in list(games.filter(status="playing").values_list("pk", flat=True)):
        game = games.get(pk=game_id)
        timing = {name: getattr(game, name) for name in OF_ANY_TURN}
        if game.round_seconds:
            game.bell_at, game.bell_reminder_at = game.deadline, game.reminder_at
            game.bell_seconds_left = game.time_left
        else:
            timing |= {name: getattr(game, name) for name in OF_A_TURNS_CLOCK}
        if game.paused:
            game.closing_warning_at, timing["warning_at"] = game.warning_at, None
        # A damaged game gets no round. `check_games --repair` rebuilds it from its story.
        if (
            isinstance(game.state, dict)
            and isinstance(game.state.get("round"), int)
            and game.turn is not None
        ):
            state = {name: game.state.pop(name) for name in OF_THE_ROUND if name in game.state}
            game.state.pop("turn", None)
            rounds.create(
                game=game,
                number=game.state["round"],
                version=game.version,
                state=state,
                turn=game.turn,
                **timing,
            )
        game.save()


def file_the_plans(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    planned = seats.filter(plans__isnull=False).values_list("pk", "plan_round", "plans")
    for seat_id, number, plan in list(planned):
        if plan:
            seats.filter(pk=seat_id).update(plans={str(number): plan})


def give_clubs_a_time_zone(apps: Any, schema_editor: Any) -> None:
    """Each club takes the zone of its earliest organiser who has one."""
    database = schema_editor.connection.alias
    members = apps.get_model("games", "Member").objects.using(database)
    organisers = members.filter(is_organiser=True).exclude(player__time_zone="").order_by("-pk")
    for club_id, zone in dict(organisers.values_list("club", "player__time_zone")).items():
        apps.get_model("games", "Club").objects.using(database).filter(pk=club_id).update(
            time_zone=zone
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0014_open_rounds"), ("accounts", "0004_clubs")]

    operations = [
        migrations.RunPython(open_the_rounds),
        migrations.RunPython(file_the_plans),
        migrations.RunPython(give_clubs_a_time_zone),
    ]
