from datetime import timedelta

import pytest

from games.accounts.models import Player
from games.actions.upkeep import clock
from games.models import Game, OpenRound, Seat
from tests.support.api import start_game


@pytest.fixture
def dead_for(wait, time_machine):
    """Time passes with the clock not running."""
    wait(seconds=0)
    return lambda **span: time_machine.shift(timedelta(**span))


def deadline(player, game):
    return player.see(game)["round"]["deadline"][:19]


def test_a_turn_gets_back_the_outage_once_and_goes_on(dead_for, wait, ana, game):
    wait(hours=1)
    dead_for(days=3)
    for _ in range(3):
        clock.sweep()
    assert (deadline(ana, game), ana.notices()[-1]) == ("2027-01-08T12:00:00", "turn")
    wait(hours=11)
    assert ana.notices()[-1] == "reminder"
    wait(hours=12)
    assert ana.notices()[-1] == "timeout"


def test_a_turn_begun_during_it_gets_back_only_its_own_part(dead_for, ana, game):
    dead_for(hours=5)
    ana.move(game, "2x3")
    dead_for(hours=2)
    clock.sweep()
    assert deadline(ana, game) == "2027-01-05T19:00:00"


def test_a_queued_task_cannot_time_out_before_the_credit(dead_for, ana, game):
    dead_for(days=2)
    clock.tick(game_id=game["id"])
    assert ana.events(game, "bid") == []


@pytest.mark.parametrize(("seconds", "moved_to"), [(15, "12:00:00"), (16, "12:00:16")])
def test_only_more_than_fifteen_seconds_is_an_outage(dead_for, ana, game, seconds, moved_to):
    dead_for(seconds=seconds)
    clock.sweep()
    assert deadline(ana, game).endswith(moved_to)


def test_a_backlog_is_not_an_outage(dead_for, wait, ana, beto, game, monkeypatch):
    def slow_tick(*, game_id):
        tick(game_id=game_id)
        dead_for(seconds=10)

    for _ in range(6):
        start_game(ana, beto, clock={"turn_seconds": 60})
    wait(seconds=59)
    dead_for(seconds=1)
    tick = clock.tick
    monkeypatch.setattr(clock, "tick", slow_tick)
    clock.sweep()
    clock.sweep()
    assert ana.notices().count("timeout") == 6
    assert deadline(ana, game) == "2027-01-05T12:00:00"


def test_waking_time_is_not_given_back_in_the_night(dead_for, wait, ana, beto):
    ana.ok("PATCH", "/me/", {"time_zone": "UTC"})
    wait(hours=6)
    hers, his = (
        start_game(*two, clock={"turn_seconds": 4 * 3600}) for two in ((ana, beto), (beto, ana))
    )
    wait(hours=1)
    dead_for(hours=4, minutes=30)
    clock.sweep()
    assert (deadline(ana, hers), deadline(ana, his)) == (
        "2027-01-05T10:00:00",
        "2027-01-05T02:30:00",
    )


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Player.objects.filter(name="Beto").update(time_zone="Nowhere/At_all"),
        lambda: Seat.objects.filter(player__name="Beto", number=0).update(player=None, bot="easy"),
        lambda: Game.objects.filter(name="damaged").update(state=[]),
    ],
    ids=["its player's zone", "a bot with a deadline", "its state"],
)
def test_a_damaged_game_costs_no_game_its_credit(dead_for, ana, beto, game, damage):
    beto.ok(
        "PATCH", "/me/", {"time_zone": "UTC", "quiet_hours": {"begin": "00:00", "end": "00:00"}}
    )
    start_game(beto, ana, name="damaged")
    damage()
    dead_for(hours=2)
    clock.sweep()
    deadlines = OpenRound.objects.values_list("deadline", flat=True)
    assert [f"{each:%d %H:%M}" for each in deadlines] == ["05 14:00"] * 2
