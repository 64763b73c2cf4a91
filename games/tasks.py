"""Celery's tasks. Each takes ids, reads the database again, and is safe to run twice."""

from celery import shared_task

from games.actions.clubs import claims, season_steps
from games.actions.upkeep import clock, housekeeping
from games.delivery import feeds, sending


@shared_task(name="clock.tick")
def tick(game_id: str) -> None:
    clock.tick(game_id=game_id)


@shared_task(name="clock.sweep")
def sweep_clocks() -> None:
    clock.sweep()


@shared_task(name="notices.drain")
def drain(courier: str) -> None:
    sending.drain(courier)


@shared_task(name="notices.sweep")
def sweep_notices() -> None:
    sending.sweep()


@shared_task(name="housekeeping")
def clean_up() -> None:
    housekeeping.clean_up()


@shared_task(name="clubs.advance")
def advance_season(season_id: int) -> None:
    season_steps.advance(season_id)


@shared_task(name="clubs.sweep")
def sweep_clubs() -> None:
    feeds.sweep()
    claims.sweep()
    season_steps.sweep()


@shared_task(name="feeds.send")
def send_feed(feed_id: str) -> None:
    feeds.send(feed_id)
