"""A season: its tables and its standings."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Season, Standing
from games.values.clubs import SeasonStatus
from games.values.emblems import Emblem
from games.values.lookalikes import told_apart
from games.values.refusals import Code, RefusedError
from games.values.seasons import places_of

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
    points: int
    wins: int
    place: int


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

    @property
    def winners(self) -> list[Line]:
        is_over = self.status == SeasonStatus.FINISHED
        return [line for line in self.standings if line.place == 1 and is_over]

    @property
    def champions(self) -> list[str]:
        return [line.player for line in self.winners]

    @property
    def players(self) -> list[str]:
        return [line.player for line in self.standings]

    @property
    def has_points(self) -> bool:
        return any(line.points for line in self.standings)


def no_such_season() -> RefusedError:
    return RefusedError(Code.NOT_FOUND, _("This club has no such season."))


def view_season(club_id: str, number: int) -> SeasonView:
    """For a viewer who has been found to see the club."""
    found = Season.objects.filter(club=club_id, number=min(number, LARGEST_NUMBER))
    if (season := found.first()) is None:
        raise no_such_season()
    tables = season.games.order_by("leg", "table_number")
    lines = ranked(season)
    by_arrival = sorted((standing.member for standing, _place in lines), key=lambda each: each.pk)
    names = dict(zip(by_arrival, told_apart(map(str, by_arrival)), strict=True))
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
                each.points,
                each.wins,
                place,
            )
            for each, place in lines
        ],
    )


def ranked(season: Season) -> list[tuple[Standing, int]]:
    """Best first, with their places: of those who are members, or were when it finished."""
    if season.status == SeasonStatus.FINISHED:
        counted = season.standings.filter(place__isnull=False)
    else:
        counted = season.standings.filter(member__left_at=None, member__player__is_banned=False)
    rows = list(counted.select_related("member__player").order_by("-points", "-wins", "member"))
    return list(zip(rows, places_of([(each.points, each.wins) for each in rows]), strict=True))
