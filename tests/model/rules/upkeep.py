"""Time, and the work that is done with nobody looking."""

from datetime import timedelta

from django.utils import timezone

from games.actions.clubs import season_steps
from games.actions.upkeep import housekeeping, integrity, restoring
from tests.model.rulebook import rule

MOST_ALARMS = 60
"""Far more than a game of two dice each needs, with nobody there."""


@rule(8)
def a_clock_runs_out(world):
    games = world.rows.games_that_are("playing")
    _move_on_to(world, world.pick(min(at) for game in games if (at := world.rows.alarms_at(game))))


@rule(2)
def a_reminder_is_due(world):
    _move_on_to(world, world.pick(at for game in world.rows.games.values() if (at := game.due_at)))


@rule(10)
def a_weekly_hour_comes(world):
    _move_on_to(
        world, world.pick(at for each in world.rows.seasons.values() if (at := each.deals_at))
    )


@rule(14)
def a_handover_is_due(world):
    waiting = [*world.rows.open_claims(), *world.rows.open_offers()]
    _move_on_to(world, world.pick(each.passes_at for each in waiting if each.passes_at))


@rule(2)
def days_pass(world):
    world.move_on_to(timezone.now() + timedelta(days=world.pick([1, 1, 3, 8, 35, 100])))


@rule(1.5)
def outage(world):
    """Nobody's turn may run out while the site is down."""
    now, deadlines = timezone.now(), _deadlines(world.rows)
    left = {turn: at - now for turn, at in deadlines.items() if at > now}
    world.move_on_to(now + timedelta(hours=world.pick([1, 30, 200])), is_down=True)
    for turn, at in _deadlines(world.rows).items():
        assert at - timezone.now() >= left.get(turn, timedelta.min), f"{turn} lost time"


def _deadlines(rows):
    turns = {(r.game_id, r.number, r.version): r.game.deadline_of(r) for r in rows.rounds.values()}
    return {turn: at for turn, at in turns.items() if at}


@rule(1)
def a_backup_is_restored(world):
    """Nothing is lost here, but every open round is dealt afresh as if something had been."""
    world.pick(world.rows.games_that_are("playing"))
    assert not world.do(restoring.deal_afresh).damaged


@rule(3)
def tidy_up(world):
    world.do(housekeeping.clean_up)
    world.ledger.tidied_at = timezone.now()


@rule(25)
def a_season_worker_dies(world):
    """It leaves a table scored and the next not, or a leg drawn and not dealt."""
    season = world.pick(each for each in world.rows.seasons_that_are("playing") if each.is_due)
    with world.cut_off_at(season_steps, "_take_a_step", after=world.pick([1, 2, 3])):
        world.do(season_steps.advance, season_id=season.pk)


@rule(0.7)
def everyone_vanishes(world):
    """A season's table then ends by itself, and its story replays to the same end."""
    games = world.rows.games_that_are("playing")
    game_id = world.pick(each.pk for each in games if each.season_id and not each.held)
    for _ in range(MOST_ALARMS):
        if not (game := world.rows.games[game_id]).is_in_play:
            break
        _move_on_to(world, min(world.rows.alarms_at(game), default=game.due_at))
        world.run_the_workers()
    assert not game.is_in_play, f"{game} does not end"
    assert integrity.fault_in(game_id) == ""


def _move_on_to(world, moment):
    world.move_on_to(max(moment, timezone.now()))
