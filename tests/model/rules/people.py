"""Arriving, holidays, blocks, merges and deletions."""

from django.utils import timezone

from games.actions.people import departures, holidays, leaving, merging, protection, their_clubs
from games.moderation.models import Block
from tests.model.rulebook import rule

MOST_PEOPLE = 7


@rule(8)
def arrive(world):
    world.pick([True] if len(world.rows.people) < MOST_PEOPLE else [])
    world.say(world.newcomer(), "arrives")


@rule(5)
def take_a_holiday(world):
    player = world.actor(*(seat.player for seat in world.rows.still_in()))
    world.do(holidays.take_holiday, player=player, days=world.pick([1, 3, 7]))


@rule(2)
def end_a_holiday(world):
    away = (each for each in world.rows.people if each.holiday_end(timezone.now()))
    world.do(holidays.end_holiday, player=world.actor(*away))


@rule(1.5)
def block(world):
    people = world.rows.people
    world.do(protection.block, player=world.actor(*people), other=world.pick(people))


@rule(3)
def unblock(world):
    found = world.pick(Block.objects.filter(blocker__is_active=True).order_by("pk"))
    world.do(protection.unblock, player=found.blocker, other=found.blocked)


@rule(2)
def merge(world):
    """The doors ask `can_be_merged`, and the action does not."""
    guests = [each for each in world.rows.people if merging.can_be_merged(each)]
    members = [each.player for each in world.rows.present() if each.player in guests]
    guest = world.pick(members if members and world.maybe(0.7) else guests)
    into = world.pick(each for each in world.rows.people if each != guest)
    world.ledger.merged_into[guest.pk] = into.pk
    world.do(merging.merge, guest=guest, into=into)


@rule(1)
def merge_cut_off(world):
    at = world.pick([(departures, "move_the_rest"), (leaving, "lock_out")])
    with world.cut_off_at(*at):
        merge(world)


@rule(0.7)
def delete_an_account(world):
    world.do(leaving.delete_account, player=world.pick(world.rows.people))


@rule(0.7)
def deletion_cut_off(world):
    at = world.pick([(their_clubs, "leave_all"), (departures, "erase_from_tables")])
    with world.cut_off_at(*at):
        delete_an_account(world)
