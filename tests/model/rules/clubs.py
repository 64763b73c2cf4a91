"""Clubs, their members and their seasons."""

from games.actions.clubs import membership, organising, seasons
from games.engine.rules import PRESETS
from games.moderation.standing import may_play
from tests.model.rulebook import rule

MOST_CLUBS = 2


@rule(1)
def found_a_club(world):
    has_room = len(world.rows.clubs) < MOST_CLUBS or not world.rows.present()
    founder = world.actor(*(world.rows.people if has_room else []))
    world.do(membership.found_club, founder=founder, name=f"Club {len(world.rows.clubs) + 1}")


@rule(5)
def join_a_club(world):
    club = world.pick(member.club for member in world.rows.present())
    player = world.actor(*world.rows.outsiders(club))
    world.do(membership.join, club_id=club.pk, player=player, invite=club.invite)


@rule(1.2)
def leave_a_club(world):
    member = world.pick(world.rows.present())
    world.do(membership.leave, club_id=member.club_id, player=world.actor(member.player))


@rule(2)
def sit_out(world):
    member = world.pick(each for each in world.rows.present() if not each.sits_out)
    player = world.actor(member.player)
    world.do(membership.sit_out, club_id=member.club_id, player=player, sitting_out=True)


@rule(7)
def sit_in_again(world):
    member = world.pick(each for each in world.rows.present() if each.sits_out)
    player = world.actor(member.player)
    world.do(membership.sit_out, club_id=member.club_id, player=player, sitting_out=False)


@rule(2)
def remove_a_member(world):
    world.do(organising.remove_member, **_by_an_organiser(world))


@rule(2)
def appoint_or_dismiss(world):
    world.do(organising.appoint, **_by_an_organiser(world), organises=world.maybe(0.6))


@rule(1)
def replace_the_link(world):
    club = world.pick(world.rows.clubs.values())
    world.do(organising.replace_invite, club_id=club.pk, organiser=world.organiser_of(club))


@rule(2)
def change_the_house_rules(world):
    club = world.pick(world.rows.clubs.values())
    world.do(
        organising.change,
        club_id=club.pk,
        organiser=world.organiser_of(club),
        house_rules={"preset": world.pick(PRESETS)},
        time_zone=world.pick(["America/Lima", "Europe/Madrid"]),
    )


@rule(25)
def start_a_season(world):
    rows = world.rows
    busy = [season.club for season in rows.seasons_that_are("playing")]
    idle = [club for club in rows.clubs.values() if club not in busy and _has_two_ready(rows, club)]
    club = world.pick(idle, or_else=busy)
    weekday = world.pick(range(7)) if world.maybe(0.25) else None
    world.start_a_season(club.pk, world.organiser_of(club), weekday)


@rule(1)
def change_whether_it_renews(world):
    season = world.pick(world.rows.seasons_that_are("playing"))
    world.do(seasons.set_renewal, **_about(world, season), renews=not season.renews)


@rule(1)
def call_a_season_off(world):
    season = world.pick(world.rows.seasons_that_are("playing"))
    world.do(seasons.cancel_season, **_about(world, season))
    world.ledger.called_off.add(season.pk)


def _has_two_ready(rows, club):
    return sum(may_play(each.player) and not each.sits_out for each in rows.present(club)) >= 2


def _by_an_organiser(world):
    organiser = world.organiser_of(club := world.pick(world.rows.clubs.values()))
    members = world.rows.present(club)
    member = world.pick((each for each in members if each.player != organiser), or_else=members)
    world.say("About", f"{member.player}:")
    return {"club_id": member.club_id, "organiser": organiser, "player": member.player.public_id}


def _about(world, season):
    organiser = world.organiser_of(season.club)
    return {"club_id": season.club_id, "organiser": organiser, "number": season.number}
