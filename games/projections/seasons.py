"""A season: its tables and its standings."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from games.engine.rules import MIN_PLAYERS
from games.models import Club, Member, Season, Standing
from games.moderation.standing import may_play
from games.projections.numbered_names import names_of_members
from games.values.clubs import SeasonStatus
from games.values.emblems import Emblem
from games.values.refusals import Code, RefusedError
from games.values.seasons import PARTS, Result, Total, whole_points

LARGEST_NUMBER = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Sitter:
    player: str
    name: str
    emblem: Emblem
    parts: int | None
    """None until the table has ended."""

    @property
    def exact_points(self) -> float | None:
        return None if self.parts is None else self.parts / PARTS


@dataclass(frozen=True, slots=True)
class SeasonTable:
    leg: int
    number: int
    game: str
    status: str
    seats: list[Sitter]


@dataclass(frozen=True, slots=True)
class Line:
    player: str
    name: str
    emblem: Emblem
    parts: int
    wins: int
    place: int
    is_champion: bool
    never_came: bool
    has_left: bool
    parts_by_leg: list[int | None]
    """None for a leg that they sat out, or are still playing."""

    @property
    def points(self) -> int:
        return whole_points(self.parts)

    @property
    def exact_points(self) -> float:
        return self.parts / PARTS

    @property
    def by_leg(self) -> list[float | None]:
        return [None if parts is None else parts / PARTS for parts in self.parts_by_leg]


@dataclass(frozen=True, slots=True)
class SeasonView:
    number: int
    status: str
    legs: int
    leg: int
    table_size: int
    renews: bool
    tables: list[SeasonTable]
    standings: list[Line]
    waiting: bool
    """Whether the season is between two legs, with too few members ready to play."""
    awaited: list[tuple[str, str]]
    """While it waits: the id and name of each member who is sitting out."""
    weekday: int | None
    hour: int
    deals_at: datetime | None
    """When the next leg is dealt, while a weekly season waits for its hour."""

    @property
    def waiting_for(self) -> list[str]:
        return [player for player, _name in self.awaited]

    @property
    def winners(self) -> list[Line]:
        return [line for line in self.standings if line.is_champion]

    @property
    def champions(self) -> list[str]:
        return [line.player for line in self.winners]

    @property
    def players(self) -> list[str]:
        return [line.player for line in self.standings]

    @property
    def has_points(self) -> bool:
        return any(line.parts for line in self.standings)

    @property
    def has_absentees(self) -> bool:
        return any(line.never_came for line in self.standings)


def no_such_season() -> RefusedError:
    return RefusedError(Code.NOT_FOUND, _("This club has no such season."))


def view_season(club_id: str, number: int) -> SeasonView:
    """This checks no access. The caller must have checked that the viewer may see the club."""
    found = Season.objects.filter(club=club_id, number=min(number, LARGEST_NUMBER))
    if (season := found.first()) is None:
        raise no_such_season()
    tables = season.games.order_by("leg", "table_number")
    lines = standings_of(season)
    entries = list(season.entries.order_by("seat").values_list("member", "leg", "game", "parts"))
    dealt_in = {*(line.member_id for line in lines), *(entry[0] for entry in entries)}
    members = Member.objects.select_related("player").order_by("pk").in_bulk(dealt_in)
    names = {each.pk: name for each, name in names_of_members(members.values()).items()}
    sitters: dict[str | None, list[Sitter]] = defaultdict(list)
    best: dict[tuple[int, int], int] = {}
    for member, leg, game, parts in entries:
        player = members[member].player
        sitters[game].append(Sitter(player.public_id, names[member], player.emblem, parts))
        if parts is not None:
            best[member, leg] = max(parts, best.get((member, leg), 0))
    is_over, waiting = season.status == SeasonStatus.FINISHED, _is_waiting(season)
    sitting_out = (
        season.club.present.exclude(sits_out="").select_related("player") if waiting else []
    )
    return SeasonView(
        number=season.number,
        status=season.status,
        legs=season.legs,
        leg=season.leg,
        table_size=season.table_size,
        renews=season.renews,
        tables=[
            SeasonTable(leg or 0, table or 0, game, status, sitters[game])
            for leg, table, game, status in tables.values_list(
                "leg", "table_number", "pk", "status"
            )
        ],
        standings=[
            Line(
                each.member.player.public_id,
                names[each.member_id],
                each.member.player.emblem,
                each.parts,
                each.wins,
                each.place,
                each.is_champion,
                each.never_came,
                has_left=each.member.left_at is not None and not is_over,
                parts_by_leg=[best.get((each.member_id, leg + 1)) for leg in range(season.leg)],
            )
            for each in lines
        ],
        waiting=waiting,
        weekday=season.weekday,
        hour=season.hour,
        deals_at=season.deals_at if season.status == SeasonStatus.PLAYING and not waiting else None,
        awaited=[(each.player.public_id, str(each)) for each in sitting_out],
    )


def ready_to_play(club: Club) -> list[Member]:
    members = club.present.filter(sits_out="").select_related("player")
    return [member for member in members if may_play(member.player)]


def has_enough_players(club: Club) -> bool:
    return len(ready_to_play(club)) >= MIN_PLAYERS


def standings_of(season: Season) -> list[Standing]:
    """Best first."""
    if season.status != SeasonStatus.FINISHED:
        return summed(season, is_final=False)
    best: dict[int, Standing] = {}
    # Two places that have since become one are shown once.
    for line in season.standings.select_related("member__player").order_by("place", "member"):
        best.setdefault(line.member_id, line)
    return list(best.values())


def summed(season: Season, *, is_final: bool) -> list[Standing]:
    """Sums unsaved standings from the entries. Members who have left keep what they had won."""
    results: dict[int, list[Result]] = defaultdict(list)
    columns = ("member", "leg", "parts", "won", "attendance")
    for member, leg, parts, won, attendance in season.entries.values_list(*columns):
        results[member] += [] if parts is None else [Result(leg, parts, won, attendance)]
    members = Member.objects.filter(pk__in=results, player__is_banned=False, player__is_active=True)
    totals = {
        member: Total.of(results[member.pk])
        for member in members.select_related("player").order_by("pk")
        if member.left_at is None or results[member.pk]
    }
    ranks = sorted((total.rank(is_final=is_final) for total in totals.values()), reverse=True)
    lines = [
        Standing(
            season=season,
            member=member,
            parts=total.parts,
            wins=total.wins,
            place=(place := ranks.index(total.rank(is_final=is_final)) + 1),
            never_came=total.never_came,
            is_champion=is_final and total.may_win and place == 1,
        )
        for member, total in totals.items()
    ]
    return sorted(lines, key=lambda line: line.place)


def _is_waiting(season: Season) -> bool:
    return (
        season.status == SeasonStatus.PLAYING
        and season.leg < season.legs
        and not season.entries.filter(parts=None).exists()
        and not has_enough_players(season.club)
    )
