"""The system's date jumps, and the games heal by themselves."""

import time
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from dudo_site.celery import make_app
from dudo_site.server.workers import PunctualScheduler
from games.actions.upkeep import clock
from games.models import Game, Pulse
from tests.support.api import at, start_game

CLOCKS = [{"turn_seconds": 600}, {"round_seconds": 600}]


@pytest.fixture
def jump(wait, time_machine):
    wait(seconds=0)

    def by(**span):
        time_machine.shift(timedelta(**span))
        clock.sweep()

    return by


def left(player, game):
    return datetime.fromisoformat(player.see(game)["round"]["deadline"]) - timezone.now()


@pytest.mark.parametrize("timing", CLOCKS)
def test_set_back_an_hour_a_turn_keeps_what_it_had_and_runs_out(jump, wait, ana, beto, timing):
    game = start_game(ana, beto, clock=timing)
    wait(minutes=4)
    jump(hours=-1)
    assert left(ana, game) == timedelta(minutes=6)
    wait(minutes=6)
    assert ana.events(game, "bid")[0]["stand_in"]


@pytest.mark.parametrize("timing", CLOCKS)
def test_a_year_ahead_for_a_moment_changes_nothing(jump, ana, beto, timing):
    before = start_game(ana, beto, clock=timing)
    jump(days=365)
    during = start_game(ana, beto, clock=timing)
    jump(days=-365)
    assert [left(ana, each) for each in (before, during)] == [timedelta(minutes=10)] * 2
    assert ana.events(before, "bid") == []


def test_a_turn_begun_since_the_jump_loses_nothing(wait, time_machine, ana, beto):
    wait(seconds=0)
    time_machine.shift(timedelta(hours=-1))
    game = start_game(ana, beto, clock=CLOCKS[0])
    clock.sweep()
    assert left(ana, game) == timedelta(minutes=10)


def test_a_plan_still_answers(jump, wait, ana, beto, game):
    beto.ok("PUT", at(game, "plan"), {"round": 1, "style": "normal"})
    ana.move(game, "10x6")
    jump(hours=-1)
    wait(seconds=41)
    assert len(ana.events(game, "reveal")) == 1


def test_a_late_clock_fails_the_health_check(wait, game, client):
    wait(seconds=0)
    Game.objects.update(due_at=timezone.now() - timedelta(seconds=90))
    assert client.get("/healthz").status_code == 503
    wait(seconds=0)
    assert client.get("/healthz").status_code == 200
    Pulse.objects.update(at=timezone.now() + timedelta(hours=1))
    assert client.get("/healthz").status_code == 503


def test_beat_does_not_wait_out_the_hour(time_machine):
    time_machine.move_to(time.time(), tick=False)
    sent = []
    beat = PunctualScheduler(make_app())
    beat.apply_entry = lambda entry, producer: sent.append(entry.name)
    beat.tick()
    time_machine.shift(-3600)
    beat.tick()
    time_machine.shift(1.5)
    beat.tick()
    # Housekeeping is sent at the start, and not again for the jump.
    assert sent == ["housekeeping", "clock"]
