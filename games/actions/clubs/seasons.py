"""Starting a season, and stopping one."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.clubs import season_steps
from games.actions.clubs.locked import LockedClub
from games.actions.rooms.table_settings import Settings, game_on
from games.engine.rules import MIN_PLAYERS
from games.models import Season
from games.plumbing import limits
from games.projections.seasons import no_such_season, ready_to_play
from games.values.clubs import DEFAULT_DEAL_HOUR, DEFAULT_SEASON_PACE, SeasonStatus
from games.values.refusals import Code, RefusedError


def start_season(
    *,
    club_id: str,
    organiser: Player,
    legs: int,
    table_size: int,
    terms: Settings,
    renews: bool = False,
    weekday: int | None = None,
    hour: int = DEFAULT_DEAL_HOUR,
) -> int:
    """Starts a season and returns its number. Without a `weekday`, it deals the first leg now."""
    terms = terms or {"pace": DEFAULT_SEASON_PACE}
    with transaction.atomic():
        locked = LockedClub.lock(club_id, organiser)
        # The terms must hold without the house rules too, since those can change mid-season.
        for house in (None, locked.club.house):
            game_on(terms, house)
        locked.require_organiser()
        if locked.club.seasons.filter(status=SeasonStatus.PLAYING).exists():
            raise RefusedError(Code.WRONG_STATUS, _("A season is being played already."))
        if len(ready_to_play(locked.club)) < MIN_PLAYERS:
            detail = _("A season needs two members who can play. Invite one, or wait for one.")
            raise RefusedError(Code.NOT_ENOUGH_PLAYERS, detail)
        limits.NEW_SEASONS.spend(organiser.pk)
        season = Season(club=locked.club, legs=legs, table_size=table_size, terms=terms)
        season.renews, season.weekday, season.hour = renews, weekday, hour
        season_steps.begin(season)
    season_steps.advance(season.pk)
    return season.number


@transaction.atomic
def set_renewal(*, club_id: str, organiser: Player, number: int, renews: bool) -> None:
    season = _for_an_organiser(club_id, organiser, number)
    _require_playing(season)
    season.renews = renews
    season.save(update_fields=["renews"])


@transaction.atomic
def cancel_season(*, club_id: str, organiser: Player, number: int) -> None:
    """Ends the season with no champion. Its running games go on, but earn no points."""
    season = _for_an_organiser(club_id, organiser, number)
    if season.status != SeasonStatus.CANCELLED:
        _require_playing(season)
        season.status, season.ended_at = SeasonStatus.CANCELLED, timezone.now()
        season.save(update_fields=["status", "ended_at"])


def _for_an_organiser(club_id: str, organiser: Player, number: int) -> Season:
    locked = LockedClub.lock(club_id, organiser)
    if (season := locked.club.seasons.filter(number=number).first()) is None:
        raise no_such_season()
    locked.require_organiser()
    return season


def _require_playing(season: Season) -> None:
    if season.status != SeasonStatus.PLAYING:
        raise RefusedError(Code.WRONG_STATUS, _("This season is over."))
