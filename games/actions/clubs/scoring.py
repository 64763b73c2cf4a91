"""Points for a season's tables, and its end."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from games.actions.clubs.locked import LockedClub
from games.engine.events import BidPlaced, Resigned, Reveal
from games.models import Entry, Game, Season, Seat, Standing
from games.notifications import feeds
from games.notifications.models import Kind, Post
from games.projections.events import events_after
from games.projections.seasons import standings_of, summed
from games.values import seasons
from games.values.clubs import Attendance, SeasonStatus, SitsOut
from games.values.events import SeatPassed
from games.values.tables import Status

TOLD_AT_A_TIME = 20
POSTED_PLACES = 12


def score_a_table(locked: LockedClub, season: Season, entries: Sequence[Entry]) -> None:
    game = entries[0].game
    assert game is not None
    if game.status != Status.FINISHED or (score := game.score) is None:
        score_as_not_played(entries)
        return
    places = [score.place(entry.seat) or len(entries) for entry in entries]
    seats, moves = list(game.seats.all()), _Moves.of(game)
    for entry, place in zip(entries, places, strict=True):
        seat, member = seats[entry.seat], entry.member
        entry.parts, entry.won = seasons.parts_for(place, places), place == 1
        # While a seat waits for the place's new holder, the stand-in has to play for them.
        is_theirs = seat.player_id == member.player_id and seat.number not in moves.passed
        entry.attendance = moves.attendance_of(seat, is_theirs=is_theirs)
        entry.save(update_fields=["parts", "won", "attendance"])
        if entry.attendance == Attendance.MISSED and not (member.left_at or _looked(seat)):
            member.sits_out = SitsOut.UNTIL_BACK
            member.save(update_fields=["sits_out"])
            locked.notify(Kind.SITTING_OUT, [member.player])


def score_as_not_played(entries: Sequence[Entry]) -> None:
    found = Entry.objects.filter(pk__in=[entry.pk for entry in entries])
    found.update(parts=seasons.FOR_A_TABLE_NOT_PLAYED)


def post_the_standings(season: Season, about: Post.About = Post.About.STANDINGS) -> None:
    lines = standings_of(season)
    rows = [[each.member_id, each.place, seasons.whole_points(each.parts)] for each in lines]
    facts = {"season": season.number, "leg": season.leg, "rows": rows[:POSTED_PLACES]}
    if about == Post.About.CHAMPION and not any(each.is_champion for each in lines):
        facts["has_no_champion"] = True
    feeds.tell_of_club(season.club_id, about, None, **facts)


def finish(season: Season) -> bool:
    """Stores the final standings, and returns whether the season has a champion."""
    final = Standing.objects.bulk_create(summed(season, is_final=True))
    season.status, season.ended_at = SeasonStatus.FINISHED, timezone.now()
    season.save(update_fields=["status", "ended_at"])
    post_the_standings(season, Post.About.CHAMPION)
    return any(each.is_champion for each in final)


def tell_some_of_the_end(locked: LockedClub, season: Season) -> bool:
    """Notifies one batch of members that the season is over. False if none was left."""
    untold = season.standings.filter(is_told=False)
    batch = list(untold.select_related("member__player")[:TOLD_AT_A_TIME])
    for line in batch:
        facts = {"season": season.number, "place": line.place, "champion": line.is_champion}
        if line.member.left_at is None or line.is_champion:
            locked.notify(Kind.SEASON_OVER, [line.member.player], **facts)
    return untold.filter(pk__in=[each.pk for each in batch]).update(is_told=True) > 0


@dataclass(frozen=True, slots=True)
class _Moves:
    """Which seats of a finished game were played by whom."""

    own: set[int]
    covered: set[int]
    """The seats that the stand-in played for, or that forfeited on time."""
    resigned: set[int]
    passed: set[int]
    was_brief: bool

    @classmethod
    def of(cls, game: Game) -> "_Moves":
        assert game.ended_at is not None
        allowed = game.turn_limit or game.bell_seconds or 0
        lasted = (game.ended_at - game.created_at).total_seconds()
        moves = cls(set(), set(), set(), set(), was_brief=lasted < allowed)
        for event in events_after(game.pk):
            match told := event.told:
                case BidPlaced():
                    (moves.covered if told.stand_in else moves.own).add(told.seat)
                case Reveal() if told.caller is not None:
                    (moves.covered if told.stand_in else moves.own).add(told.caller)
                case Resigned():
                    (moves.covered if told.forfeit else moves.resigned).add(told.seat)
                case SeatPassed():
                    moves.passed.add(told.seat)
                case _:
                    pass
        return moves

    def attendance_of(self, seat: Seat, *, is_theirs: bool) -> str:
        """Returns "" if the game does not show whether the member turned up."""
        if seat.number in self.own or seat.plan_round:
            return Attendance.PLAYED
        if seat.number in self.resigned:
            return ""
        if seat.number in self.covered or not (self.was_brief or _looked(seat)):
            return Attendance.MISSED if is_theirs else ""
        return Attendance.NOT_NEEDED if _looked(seat) else ""


def _looked(seat: Seat) -> bool:
    return bool(seat.looked_round or seat.seen_seq)
