"""A holiday stops the bell of two people, against everything else that touches a bell."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from games.accounts.models import Holiday, Player
from games.actions.upkeep import clock, integrity, restoring
from games.models import Game, Seat
from tests.support.api import at, start_game
from tests.support.dice import load_cups
from tests.support.pages import Visitor


@pytest.fixture
def game(wait, ana, beto):
    """Its bell rings on 5 January at noon."""
    return start_game(ana, beto, name="home", pace="one_week")


def take(player, days):
    player.ok("PUT", "/me/holiday/", {"days": days})


def bell(player, game):
    deadline = player.see(game)["round"]["deadline"]
    return deadline and deadline[5:19]


def until(player, game):
    return player.see(game)["paused"]["until"][5:16]


def test_it_keeps_what_was_left_and_everyone_hears_that_it_runs_again(wait, ana, beto, game):
    wait(hours=4)
    take(ana, 7)
    assert (until(beto, game), bell(beto, game)) == ("01-11T16:00", None)
    assert beto.see(game)["ends_by"] is None
    assert "over by" not in Visitor.signed_in_as(beto).open_table(game).text(".title")
    wait(days=6)
    assert (ana.events(game, "bid"), integrity.fault_in(game["id"])) == ([], "")
    wait(days=1)
    assert (bell(beto, game), beto.see(game)["ends_by"][5:16]) == ("01-12T12:00:00", "01-16T12:00")
    wait(hours=8)
    assert beto.notices() == ["round", "paused", "resumed", "reminder"]
    assert ana.notices()[-2:] == ["resumed", "reminder"]
    wait(hours=12)
    assert ana.see(game)["round"]["number"] == 2


def test_switching_it_on_and_off_costs_days_and_buys_no_second(wait, ana, beto, game):
    wait(hours=23, minutes=59, seconds=55)
    for _ in range(3):
        take(ana, 5)
        ana.ok("DELETE", "/me/holiday/")
    assert (bell(ana, game), ana.get("/me/holiday/")["days_left"]) == ("01-05T12:00:00", 27)
    assert beto.notices() == ["round", "reminder", "paused", "resumed"]
    wait(seconds=5)
    assert ana.events(game, "bid")[0]["stand_in"]


def test_one_that_runs_out_leaves_an_hour_to_come_back_in(wait, ana, game):
    wait(hours=23, minutes=59)
    take(ana, 1)
    wait(days=1)
    assert bell(ana, game) == "01-06T12:59:00"


def test_two_holidays_pause_it_until_the_later_ends(wait, ana, beto, game):
    take(ana, 2)
    take(beto, 5)
    assert until(ana, game) == "01-09T12:00"
    wait(days=2)
    assert [seat["away"] for seat in ana.see(game)["seats"]] == [False, True]
    wait(days=3)
    assert bell(ana, game) == "01-10T12:00:00"


def test_a_plan_plays_in_the_pause_and_the_next_round_gets_a_whole_bell(wait, ana, beto, game):
    wait(hours=20)
    load_cups(game, "222", "333")
    beto.ok("PUT", at(game, "plan"), {"round": 1, "otherwise": "dudo"})
    take(beto, 2)
    ana.move(game, "1x6")
    wait(minutes=1)
    assert (ana.see(game)["round"]["number"], bell(ana, game)) == (2, None)
    wait(days=2, minutes=-1)
    assert bell(ana, game) == "01-08T08:00:00"


@pytest.mark.parametrize("first", ["the holiday", "the moderator"])
def test_a_moderators_pause_across_it_loses_no_time(wait, mod, ana, game, first):
    wait(hours=4)
    deeds = [lambda: take(ana, 3), lambda: mod.do("game", game["id"], "pause")]
    for deed in deeds if first == "the holiday" else reversed(deeds):
        deed()
    assert ana.see(game)["paused"] == {"reason": "moderator", "until": None}
    wait(days=1)
    mod.do("game", game["id"], "resume")
    assert until(ana, game) == "01-07T16:00"
    wait(days=2)
    assert bell(ana, game) == "01-08T12:00:00"


def test_it_ends_under_a_moderators_pause_and_the_bell_stays_stopped(wait, mod, ana, game):
    take(ana, 1)
    mod.do("game", game["id"], "pause")
    wait(days=3)
    assert (bell(ana, game), integrity.fault_in(game["id"])) == (None, "")


def test_an_outage_across_its_end_takes_nothing_and_gives_nothing(wait, time_machine, ana, game):
    wait(hours=4)
    take(ana, 1)
    time_machine.shift(timedelta(days=3))
    for _ in range(2):
        clock.sweep()
    assert bell(ana, game) == "01-08T12:00:00"


def test_a_restore_deals_afresh_and_leaves_it_paused(wait, ana, game):
    wait(hours=20)
    take(ana, 1)
    assert restoring.deal_afresh().damaged == []
    assert (bell(ana, game), integrity.fault_in(game["id"])) == (None, "")
    wait(days=1)
    assert bell(ana, game) == "01-07T08:00:00"


def test_a_lost_remainder_is_found_and_repaired(wait, ana, game):
    take(ana, 1)
    Game.objects.update(bell_seconds_left=None)
    assert integrity.fault_in(game["id"]) == "its bell is not set"
    integrity.repair(game["id"])
    wait(days=1)
    assert bell(ana, game) == "01-06T12:00:00"


def test_it_pauses_when_the_third_person_goes_out(wait, ana, beto, cleo):
    game = start_game(ana, beto, cleo, pace="daily")
    take(beto, 2)
    assert ana.see(game)["paused"] is None
    assert cleo.do(game, "resign")["paused"]["reason"] == "holiday"
    wait(days=2)
    assert bell(ana, game) == "01-07T12:00:00"


def test_a_bell_that_0_2_0_left_running_on_holiday_stops_at_the_upgrade(wait, ana, beto, game):
    away = Player.objects.filter(public_id=beto.id)
    away.update(holiday_until=timezone.now() + timedelta(days=5))
    Holiday.objects.create(player=away.get(), starts_at=timezone.now(), days=5)
    Seat.objects.filter(player=away.get()).update(on_holiday=True)
    wait(hours=4)
    assert (bell(ana, game), integrity.fault_in(game["id"])) == ("01-05T12:00:00", "")
    upgrade = import_module("games.migrations.0011_bells_on_holiday")
    upgrade.have_the_clock_look(apps, SimpleNamespace(connection=connection))
    wait(seconds=0)
    assert until(ana, game) == "01-09T12:00"
    wait(days=4, hours=20)
    assert bell(ana, game) == "01-10T08:00:00"


@pytest.mark.parametrize("spent", [20, 30])
def test_merging_into_a_new_guest_buys_no_more_days(wait, ana, beto, cleo, game, spent):
    take(ana, spent)
    wait(days=spent)
    take(cleo, 30)
    cleo.ok("POST", "/me/merge/", {"token": ana.token})
    wait(days=30 - spent)
    assert bell(beto, game) == "02-04T12:00:00"


def test_a_pause_that_is_made_longer_is_announced_again(wait, ana, beto):
    start_game(ana, beto, pace="daily")
    beto.ok("PUT", "/me/holiday/", {"days": 5})
    wait(days=1)
    beto.ok("PUT", "/me/holiday/", {"days": 3})
    assert ana.notices().count("paused") == 1
    beto.ok("PUT", "/me/holiday/", {"days": 20})
    assert ana.notices().count("paused") == 2
