"""What an organiser does to a club, and the casual tables that any member opens."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.clubs.locked import LockedClub
from games.actions.clubs.membership import end_membership
from games.actions.core import handovers
from games.actions.rooms import setup
from games.actions.rooms.table_settings import Settings, overridden
from games.engine.rules import PRESETS
from games.identifiers import new_invite
from games.moderation.standing import require_may_speak, require_not_reset
from games.notifications.models import Kind
from games.plumbing import changes
from games.projections.game import GameView
from games.values.house_rules import HOUSE_OPTIONS, HouseRules
from games.values.refusals import Code, RefusedError, invalid


@transaction.atomic
def rename(*, club_id: str, organiser: Player, name: str) -> None:
    locked = LockedClub.lock(club_id, organiser)
    locked.require_organiser()
    if name != locked.club.title:
        require_may_speak(organiser)
        require_not_reset(organiser, name, locked.club)
        locked.club.name, locked.club.named_by = name, organiser
        locked.club.save()


@transaction.atomic
def change(
    *,
    club_id: str,
    organiser: Player,
    name: str | None = None,
    time_zone: str | None = None,
    house_rules: Mapping[str, Any] | None = None,
) -> None:
    """Changes what is given. New house rules apply to tables that are made or dealt from now on."""
    if name is not None:
        rename(club_id=club_id, organiser=organiser, name=name)
    locked = LockedClub.lock(club_id, organiser)
    locked.require_organiser()
    club = locked.club
    if house_rules is not None:
        club.house_rules = asdict(_checked(HouseRules(**house_rules)))
    if time_zone and time_zone != club.time_zone:
        club.time_zone = time_zone
        club.seasons.exclude(deals_at=None).update(is_due=True)
    club.save(update_fields=["house_rules", "time_zone"])


def _checked(house: HouseRules) -> HouseRules:
    preset = PRESETS[house.preset]
    changed = overridden(preset, house.rules).differences_from(preset)
    if by_the_pace := sorted(changed.keys() - HOUSE_OPTIONS):
        detail = _("Each table's pace sets %(option)s, so it cannot be a house rule.")
        raise invalid("rules", detail % {"option": by_the_pace[0]})
    return HouseRules(house.preset, changed)


@transaction.atomic
def replace_invite(*, club_id: str, organiser: Player) -> None:
    """Replaces the link. A removed member can rejoin if someone gives them the new one."""
    locked = LockedClub.lock(club_id, organiser)
    locked.require_organiser()
    locked.club.invite = new_invite()
    locked.club.save()
    locked.club.members.update(was_removed=False)
    handovers.decline(handovers.still_open(member__club=club_id, confirmed_at=None))
    watched = locked.club.games.filter(ended_at=None).values_list("pk", flat=True)
    changes.announce(changes.HANG_UP, map(changes.game_topic, watched))


@transaction.atomic
def remove_member(*, club_id: str, organiser: Player, player: str) -> None:
    locked = LockedClub.lock(club_id, organiser)
    locked.require_organiser()
    # Former members are found too, so that nobody can avoid a removal by leaving first.
    member = locked.member_called(player, or_gone=True)
    if member.player == organiser:
        raise invalid("player", _("That is you. Leave the club instead."))
    if member.left_at is None:
        locked.notify(Kind.LEFT_OUT, [member.player])
    end_membership(locked, member, removed=True)


@transaction.atomic
def appoint(*, club_id: str, organiser: Player, player: str, organises: bool) -> None:
    locked = LockedClub.lock(club_id, organiser)
    locked.require_organiser()
    member = locked.member_called(player)
    others = [each for each in locked.organisers if each != member.player and not each.is_banned]
    if not organises and not others:
        detail = _("A club needs an organiser. Add another first.")
        raise RefusedError(Code.WRONG_STATUS, detail)
    if organises and not member.is_organiser:
        locked.notify(Kind.ORGANISING, [member.player])
    member.is_organiser = organises
    member.save(update_fields=["is_organiser"])


@transaction.atomic
def open_table(*, club_id: str, host: Player, settings: Settings, key: str = "") -> GameView:
    """Opens a table, outside any season, that members can see and join with no invite."""
    locked = LockedClub.lock(club_id, host)
    locked.require_member()
    scoped = key and f"{club_id} {key}"
    return setup.create_game(host=host, settings=settings, key=scoped, club=locked.club)
