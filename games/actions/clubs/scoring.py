"""Points for a season's tables, and its end."""

import math
from collections.abc import Sequence

from django.db.models import F
from django.utils import timezone

from games.actions.clubs.locked import LockedClub
from games.models import Entry, Game, Season, Standing
from games.notifications import feeds
from games.notifications.models import Kind, Post
from games.projections.seasons import ranked
from games.values import seasons
from games.values.clubs import SeasonStatus, SitsOut
from games.values.tables import Status

TOLD_AT_A_TIME = 20
POSTED_PLACES = 12


def score_a_table(locked: LockedClub, season: Season, entries: Sequence[Entry]) -> None:
    game = entries[0].game
    assert game is not None
    if game.status != Status.FINISHED or (position := game.position) is None:
        score_as_not_played(entries)
        return
    places = [position.place(entry.seat) or len(entries) for entry in entries]
    for entry, place in zip(entries, places, strict=True):
        _award(entry, seasons.points(place, places), won=place == 1)
    never_came = _away_throughout(game)
    for member in (entry.member for entry in entries):
        if member.player_id in never_came and member.left_at is None:
            member.sits_out = SitsOut.UNTIL_BACK
            member.save(update_fields=["sits_out"])
            locked.notify(Kind.SITTING_OUT, [member.player])


def score_as_not_played(entries: Sequence[Entry]) -> None:
    for entry in entries:
        _award(entry, seasons.FOR_A_TABLE_NOT_PLAYED, won=False)


def post_the_standings(season: Season, about: Post.About = Post.About.STANDINGS) -> None:
    rows = [[each.member_id, place, each.points] for each, place in ranked(season)]
    facts = {"season": season.number, "leg": season.leg, "rows": rows[:POSTED_PLACES]}
    feeds.tell_of_club(season.club_id, about, None, **facts)


def finish(season: Season) -> None:
    final = ranked(season)
    for place in {place for _, place in final}:
        sharing = [standing.pk for standing, theirs in final if theirs == place]
        Standing.objects.filter(pk__in=sharing).update(place=place)
    season.status, season.ended_at = SeasonStatus.FINISHED, timezone.now()
    season.save(update_fields=["status", "ended_at"])
    post_the_standings(season, Post.About.CHAMPION)


def tell_some_of_the_end(locked: LockedClub, season: Season) -> bool:
    """Whether any were left to tell."""
    untold = season.standings.filter(is_told=False, place__isnull=False)
    batch = list(untold.select_related("member__player")[:TOLD_AT_A_TIME])
    for standing in batch:
        facts = {"season": season.number, "place": standing.place}
        locked.notify(Kind.SEASON_OVER, [standing.member.player], **facts)
    return untold.filter(pk__in=[each.pk for each in batch]).update(is_told=True) > 0


def _award(entry: Entry, points: int, *, won: bool) -> None:
    entry.points = points
    entry.save(update_fields=["points"])
    standing = Standing.objects.filter(season=entry.season_id, member=entry.member_id)
    standing.update(points=F("points") + points, wins=F("wins") + int(won))


def _away_throughout(game: Game) -> set[int]:
    """Players who never moved, planned or looked, in a game that gave them the time to."""
    assert game.ended_at is not None
    unseen = game.seats.filter(plan_round=None, seen_seq=0)
    if (game.ended_at - game.created_at).total_seconds() < (game.clock_seconds or math.inf):
        # It was over quickly, so only those count whom the stand-in had to play for.
        covered = game.events.filter(details__stand_in=True).values_list("details", flat=True)
        unseen = unseen.filter(
            number__in=[made.get("seat", made.get("caller")) for made in covered]
        )
    acted = game.events.values_list("actor", flat=True)
    return set(unseen.values_list("player", flat=True)) - set(acted)
