"""A season: its tables and its standings."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from django.utils.translation import gettext as _

from games.engine.rules import MIN_PLAYERS
from games.models import Club, Member, Season, Standing
from games.moderation.standing import may_play
from games.values.clubs import SeasonStatus
from games.values.emblems import Emblem
from games.values.lookalikes import told_apart
from games.values.refusals import Code, RefusedError
from games.values.seasons import PARTS, Result, Total, whole_points

LARGEST_NUMBER = 2**31 - 1


@dataclass(frozen=True, slots=True)
class SeasonTable:
    leg: int
    number: int
    game: str
    status: str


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

    @property
    def points(self) -> int:
        return whole_points(self.parts)

    @property
    def exact_points(self) -> float:
        return self.parts / PARTS

    @property
    def shown_points(self) -> Decimal:
        """With a decimal only where there is a fraction, so that a near tie is seen for one."""
        tenths = (Decimal(self.parts) / PARTS).quantize(Decimal("0.1"), ROUND_HALF_UP)
        return tenths if self.parts % PARTS else Decimal(self.points)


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
    """Between two legs, with too few ready to play."""
    awaited: list[tuple[str, str]]
    """While it waits: the id and name of each member who is sitting out."""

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
    """For a viewer who has been found to see the club."""
    found = Season.objects.filter(club=club_id, number=min(number, LARGEST_NUMBER))
    if (season := found.first()) is None:
        raise no_such_season()
    tables = season.games.order_by("leg", "table_number")
    lines = standings_of(season)
    by_arrival = sorted({line.member for line in lines}, key=lambda each: each.pk)
    names = dict(zip(by_arrival, told_apart(map(str, by_arrival)), strict=True))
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
            SeasonTable(leg or 0, table or 0, game, status)
            for leg, table, game, status in tables.values_list(
                "leg", "table_number", "pk", "status"
            )
        ],
        standings=[
            Line(
                each.member.player.public_id,
                names[each.member],
                each.member.player.emblem,
                each.parts,
                each.wins,
                each.place,
                each.is_champion,
                each.never_came,
                has_left=each.member.left_at is not None and not is_over,
            )
            for each in lines
        ],
        waiting=waiting,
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
    return list(season.standings.select_related("member__player").order_by("place", "member"))


def summed(season: Season, *, is_final: bool) -> list[Standing]:
    """From the entries, and not saved. Whoever has left the club keeps what they had won."""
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
