"""Getting a place back, or taking somebody else's."""

from games.actions.clubs import claims
from games.actions.people import handovers
from games.projections.claims import claimable, witnesses_to
from tests.model.rulebook import rule


@rule(7)
def claim_a_place(world):
    club = world.pick(member.club for member in world.rows.present())
    holder = world.pick(claimable(club.pk).order_by("pk")).player
    taker = world.actor(*world.rows.outsiders(club))
    world.say("About", f"{holder}:")
    world.do(
        claims.claim, club_id=club.pk, taker=taker, invite=club.invite, player=holder.public_id
    )


@rule(40)
def type_the_code(world):
    claim = world.pick(each for each in world.rows.open_claims() if not each.confirmed_at)
    witnesses, members = witnesses_to(claim), world.rows.present(claim.member.club)
    asked = (each.player for each in members if witnesses.waits_for(each.pk, claim.confirmed_by))
    _answer(
        world, claim, world.actor(*asked), "confirm", code=world.pick([claim.code], or_else=[""])
    )


@rule(14)
def agree(world):
    handover = world.pick(each for each in _open(world) if not each.is_agreed)
    _answer(world, handover, world.actor(handover.former), "agree")


@rule(3)
def object_to_it(world):
    handover = world.pick(_open(world))
    _answer(world, handover, world.actor(handover.former), "decline")


@rule(3)
def withdraw_or_turn_down(world):
    claim = world.pick(world.rows.open_claims())
    player = world.actor(claim.taker) if world.maybe() else world.organiser_of(claim.member.club)
    _answer(world, claim, player, "decline")


def _open(world):
    return [*world.rows.open_claims(), *world.rows.open_offers()]


def _answer(world, handover, player, reply, **more):
    world.say("About", handover.former, "to", f"{handover.taker}:")
    world.do(handovers.answer, handover_id=handover.pk, player=player, reply=reply, **more)
