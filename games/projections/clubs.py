"""A club as one viewer sees it, in the same few queries whatever its size."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.identifiers import invite_in, is_id
from games.models import Club, Member, Standing
from games.notifications.models import Channel, Destination, Kind
from games.notifications.notice_choices import wants
from games.projections.access import is_watch_key, opens_club
from games.projections.game import GameView
from games.projections.numbered_names import names_of_members
from games.values.clubs import SitsOut
from games.values.emblems import Emblem
from games.values.house_rules import HouseRules
from games.values.refusals import Code, RefusedError


@dataclass(frozen=True, slots=True)
class MemberView:
    player: str
    name: str
    """Numbered, if an earlier member has a name that looks the same."""
    emblem: Emblem
    organiser: bool
    sits_out: str | None
    reachable: bool | None
    """Whether some channel would tell the member of their turn. Only organisers are told this."""


@dataclass(frozen=True, slots=True)
class Champion:
    season: int
    player: str
    name: str
    emblem: Emblem
    ended_at: datetime | None


@dataclass(frozen=True, slots=True)
class ClubSummary:
    id: str
    name: str
    invite: str
    you_are_left_out: bool = False
    """Whether the player is left out of the club's legs until they say that they are back."""


@dataclass(frozen=True, slots=True)
class ClubView:
    id: str
    name: str
    invite: str
    """Empty for someone who may only watch."""
    watch_key: str
    language: str
    """The language of the club's first organiser."""
    members: list[MemberView]
    you: MemberView | None
    season: int | None
    """The number of the latest season."""
    honour_roll: list[Champion]
    house_rules: HouseRules
    time_zone: str


def no_such_club() -> RefusedError:
    return RefusedError(Code.NOT_FOUND, _("There is no such club, or you need its link."))


def visible_club(club_id: str, viewer: Player | None, invite: str = "") -> Club:
    if not is_id(club_id) or not opens_club(club_id, viewer, invite):
        raise no_such_club()
    return Club.objects.get(pk=club_id)


def club_id_for_invite(invite: str) -> str:
    club_id = Club.objects.filter(invite=invite_in(invite)).values_list("pk", flat=True).first()
    if club_id is None:
        detail = _("This link leads to no club. It may be cut short, or have been replaced.")
        raise RefusedError(Code.NOT_FOUND, detail)
    return club_id


def clubs_of(player: Player) -> list[ClubSummary]:
    places = Member.objects.filter(player=player, left_at=None).select_related("club")
    return [
        ClubSummary(
            each.club_id, each.club.title, each.club.invite, each.sits_out == SitsOut.UNTIL_BACK
        )
        for each in places.order_by("pk")
    ]


def my_club(club_id: str | None, viewer: Player | None) -> ClubSummary | None:
    mine = clubs_of(viewer) if viewer and club_id else []
    return next((club for club in mine if club.id == club_id), None)


def house_rules_of(club_id: str) -> HouseRules:
    return Club.objects.get(pk=club_id).house


def language_of_table(game: GameView) -> str | None:
    """Returns the host's language. A season's table has no host, so it uses the club's."""
    if game.host is None and game.club:
        organisers = Member.objects.filter(club=game.club, is_organiser=True).order_by("pk")
        return organisers.values_list("player__language", flat=True).first()
    people = [seat.player for seat in game.seats if seat.player]
    host = next(iter(people), None) if game.host is None else game.seats[game.host].player
    return Player.objects.filter(public_id=host).values_list("language", flat=True).first()


def key_to_pass_on(club_id: str, viewer: Player | None, invite: str) -> str:
    """Returns the watch key, which replaces the invite in shared links. Outsiders get nothing."""
    return Club.objects.get(pk=club_id).watch_key if opens_club(club_id, viewer, invite) else ""


def watch_club(club_id: str, viewer: Player | None, key: str) -> ClubView:
    """Views a club for its seasons' pages. A watch key opens it without its invite or members."""
    if not is_watch_key(club_id, key) or opens_club(club_id, viewer, ""):
        return view_club(club_id, viewer, key)
    whole = view_club(club_id, viewer, Club.objects.get(pk=club_id).invite)
    return replace(whole, invite="", members=[])


def view_club(club_id: str, viewer: Player | None, invite: str = "") -> ClubView:
    club = visible_club(club_id, viewer, invite)
    members = list(club.present.select_related("player").annotate(**_ways_to_reach()))
    organisers = [each.player for each in members if each.is_organiser]
    names = names_of_members(members)
    views = [
        MemberView(
            player=each.player.public_id,
            name=names[each],
            emblem=each.player.emblem,
            organiser=each.is_organiser,
            sits_out=each.sits_out or None,
            reachable=_is_reachable(each) if viewer in organisers else None,
        )
        for each in members
    ]
    return ClubView(
        id=club.pk,
        name=club.title,
        invite=club.invite,
        watch_key=club.watch_key,
        language=organisers[0].language if organisers else "",
        members=views,
        you=next((each for each in views if viewer and each.player == viewer.public_id), None),
        season=club.seasons.order_by("number").values_list("number", flat=True).last(),
        honour_roll=_honour_roll(club),
        house_rules=club.house,
        time_zone=club.time_zone,
    )


def _ways_to_reach() -> dict[str, Exists]:
    address = EmailAddress.objects.filter(user=OuterRef("player"), verified=True)
    theirs = Destination.objects.filter(player=OuterRef("player"))
    added = {f"by_{each}": Exists(theirs.filter(channel=each)) for each in Channel.values}
    return added | {"by_email": Exists(address)}


def _is_reachable(member: Any) -> bool:
    return any(
        getattr(member, f"by_{channel}") and wants(member.player, channel, Kind.TURN)
        for channel in Channel.values
        if channel != Channel.EMAIL or settings.MAIL_IS_SET_UP
    )


def _honour_roll(club: Club) -> list[Champion]:
    firsts = Standing.objects.filter(season__club=club, is_champion=True)
    firsts = firsts.order_by("-season__number", "pk")
    return [
        Champion(
            each.season.number,
            each.member.player.public_id,
            each.member.player.shown_name,
            each.member.player.emblem,
            each.season.ended_at,
        )
        for each in firsts.select_related("season", "member__player")
    ]
