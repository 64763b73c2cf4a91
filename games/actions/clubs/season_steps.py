"""Advances a season in short steps. Each is worked out from the rows, so none is taken twice."""

import logging
from datetime import datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from games.actions.clubs import scoring
from games.actions.clubs.locked import LockedClub
from games.actions.rooms import dealing, seating
from games.actions.rooms.table_settings import game_on
from games.actions.table import Table, seeded_chance
from games.engine.rules import MIN_PLAYERS
from games.models import Club, Entry, Game, Season
from games.moderation.models import Block
from games.moderation.standing import may_play
from games.notifications.models import Kind
from games.plumbing import batches
from games.plumbing.background import run_soon
from games.plumbing.prepared import prepared
from games.projections.seasons import has_enough_players, ready_to_play
from games.values import seasons, weekly
from games.values.clubs import SeasonStatus, SitsOut
from games.values.refusals import RefusedError

logger = logging.getLogger(__name__)


def sweep() -> None:
    for season_id in dict.fromkeys([*_woken(), *_at_their_hour(timezone.now())]):
        try:
            advance(season_id)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("A season failed, and will try again", extra={"season": season_id})


@prepared
def _woken() -> QuerySet[Season, int]:
    return Season.objects.filter(is_due=True).values_list("pk", flat=True)


@prepared
def _at_their_hour(now: datetime) -> QuerySet[Season, int]:
    """This is a query of its own because, joined to the other by OR, SQLite reads every season."""
    return Season.objects.filter(deals_at__lte=now).values_list("pk", flat=True)


def advance(season_id: int) -> None:
    club_id = Season.objects.values_list("club", flat=True).get(pk=season_id)
    while True:
        with batches.short_transaction():
            locked = LockedClub.lock(club_id)
            # A game that ends locks this row too, so we see its end now or it wakes us afterwards.
            season = Season.objects.select_for_update(no_key=True).get(pk=season_id)
            season.deals_at = None
            if not _take_a_step(locked, season):
                Season.objects.filter(pk=season_id).update(is_due=False, deals_at=season.deals_at)
                return


def begin(season: Season) -> None:
    """Numbers and saves a new season. Call with its club locked."""
    season.number = season.club.seasons.aggregate(last=Max("number", default=0))["last"] + 1
    season.save()


def wake_those_that_wait() -> None:
    """Marks waiting seasons as due, since nothing else wakes one when a suspension runs out."""
    playing = Season.objects.filter(status=SeasonStatus.PLAYING, is_due=False)
    in_play = Entry.objects.filter(season=OuterRef("pk"), parts=None)
    batches.update(playing.exclude(Exists(in_play)), is_due=True)


def _take_a_step(locked: LockedClub, season: Season) -> bool:
    """Takes the season's next step, and returns False if there is none to take now."""
    if season.status != SeasonStatus.PLAYING:
        return scoring.tell_some_of_the_end(locked, season)
    unsettled = season.entries.filter(parts=None).select_related("member__player").order_by("pk")
    if waiting := unsettled.filter(game=None).first():
        _deal_a_table(season, list(unsettled.filter(table=waiting.table)))
    elif ended := unsettled.filter(game__ended_at__isnull=False).first():
        scoring.score_a_table(locked, season, list(unsettled.filter(table=ended.table)))
    elif unsettled.exists():
        return False
    elif season.leg == season.legs:
        # No champion means that nobody played. Renewing would keep stand-ins playing for ever.
        if scoring.finish(season) and season.renews:
            _renew(locked, season)
        return True
    elif not has_enough_players(locked.club):
        return False
    elif later := _hour_to_wait_for(season, locked.club):
        season.deals_at = later
        return False
    else:
        _draw_a_leg(season)
    if season.leg < season.legs and not unsettled.exists():
        scoring.post_the_standings(season)
        _tell_if_it_waits(locked, season)
    return True


def _hour_to_wait_for(season: Season, club: Club) -> datetime | None:
    if season.weekday is None:
        return None
    zone, now = ZoneInfo(club.time_zone), timezone.now()
    due = weekly.next_deal(season.weekday, season.hour, zone, last_deal=season.drawn_at, now=now)
    return due if due > now else None


def _tell_if_it_waits(locked: LockedClub, season: Season) -> None:
    if not has_enough_players(locked.club):
        members = locked.club.present.filter(player__is_banned=False).select_related("player")
        locked.notify(Kind.SEASON_WAITS, [each.player for each in members], season=season.number)


def _renew(locked: LockedClub, season: Season) -> None:
    kept = ("club", "legs", "table_size", "terms", "weekday", "hour", "drawn_at")
    same = {name: getattr(season, name) for name in kept}
    begin(following := Season(renews=True, **same))
    _tell_if_it_waits(locked, following)
    run_soon("clubs.advance", following.pk)


def _draw_a_leg(season: Season) -> None:
    by_player = {member.player_id: member.pk for member in ready_to_play(season.club)}
    blocks = Block.objects.filter(blocker__in=by_player, blocked__in=by_player)
    entries = season.entries.order_by("leg", "table").values_list("leg", "table", "member")
    cost = seasons.costs(
        ([row[2] for row in table] for _, table in groupby(entries, key=lambda row: row[:2])),
        ((by_player[a], by_player[b]) for a, b in blocks.values_list("blocker", "blocked")),
    )
    drawn = seasons.draw(list(by_player.values()), season.table_size, cost, seeded_chance())
    season.leg, season.drawn_at = season.leg + 1, timezone.now()
    season.save(update_fields=["leg", "drawn_at"])
    Entry.objects.bulk_create(
        Entry(season=season, leg=season.leg, table=number, seat=seat, member_id=member)
        for number, table in enumerate(drawn, 1)
        for seat, member in enumerate(table)
    )
    season.club.present.filter(sits_out=SitsOut.NEXT_LEG).update(sits_out="")


def _deal_a_table(season: Season, drawn: list[Entry]) -> None:
    """Starts a drawn table's game, without members who have left or been barred since."""
    entries = [each for each in drawn if not each.member.left_at and may_play(each.member.player)]
    Entry.objects.filter(pk__in=[entry.pk for entry in drawn if entry not in entries]).delete()
    if len(entries) < MIN_PLAYERS:
        scoring.score_as_not_played(entries)
        return
    game = _game_for(season)
    game.club, game.season, game.max_players = season.club, season, len(entries)
    game.leg, game.table_number = season.leg, entries[0].table
    game.save(force_insert=True)
    table = Table(game, [], None)
    for entry in entries:
        entry.game, entry.seat = game, len(table.seats)
        # Saved one at a time, since an entry may take the seat number that the last one gave up.
        entry.save(update_fields=["game", "seat"])
        seating.add_seat(table, player=entry.member.player)
    dealing.deal(table)
    if not game.has_round_bell:
        table.notify(Kind.DEALT, [seat for seat in table.people if not table.rounds_on(seat)])
    table.save()


def _game_for(season: Season) -> Game:
    """House rules that have changed since may not fit the season's own, and are then left out."""
    try:
        return game_on(season.terms, season.club.house)
    except RefusedError:
        return game_on(season.terms)
