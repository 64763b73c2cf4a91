"""What moderators do."""

from games.actions.staff import clubs, interventions, reversals, verdicts
from games.moderation.models import Sanction
from tests.model.rulebook import rule


@rule(1.2)
def suspend(world):
    player, days = world.pick(world.rows.people), world.pick([1, 7])
    _moderate(world, verdicts.sanction, player=player, verdict="suspend", days=days)


@rule(1)
def ban(world):
    player = world.pick(each for each in world.rows.people if not each.is_banned)
    _moderate(world, verdicts.sanction, player=player, verdict="ban", days=None)


@rule(7)
def lift_a_sanction(world):
    given = world.pick(each for each in Sanction.objects.order_by("pk") if each.is_in_force)
    world.say("About", f"{given.player}:")
    _moderate(world, reversals.lift, sanction_id=given.pk)


@rule(2)
def undo_a_sanction(world):
    given = world.pick(each for each in Sanction.objects.order_by("pk") if each.is_in_force)
    world.say("About", f"{given.player}:")
    _moderate(world, reversals.undo, sanction_id=given.pk)


@rule(2)
def pause(world):
    game = world.pick(each for each in world.rows.games_that_are("playing") if not each.held)
    _moderate(world, interventions.pause, game_id=game.pk)


@rule(10)
def resume(world):
    game = world.pick(each for each in world.rows.games_that_are("playing") if each.held)
    _moderate(world, interventions.resume, game_id=game.pk)


@rule(2)
def extend(world):
    game = world.pick(
        each for each in world.rows.games_that_are("playing") if world.rows.alarms_at(each)
    )
    _moderate(world, interventions.extend, game_id=game.pk, hours=12)


@rule(1)
def cancel_a_game(world):
    game = world.pick(world.rows.games_that_are("waiting", "playing"))
    _moderate(world, interventions.cancel, game_id=game.pk)


@rule(1)
def eject_from_a_table(world):
    seat = world.pick([*world.rows.still_in(), *world.rows.seated("waiting")])
    _moderate(world, interventions.remove_player, game_id=seat.game_id, player=seat.player)


@rule(1)
def eject_or_appoint_in_a_club(world):
    member, action = (
        world.pick(world.rows.present()),
        world.pick([clubs.remove_member, clubs.appoint]),
    )
    _moderate(world, action, club_id=member.club_id, player=member.player)


def _moderate(world, action, **arguments):
    world.do(action, moderator=world.moderator, reason="Because", **arguments)
