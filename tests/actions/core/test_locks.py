"""Writes that cross, each slowed after every lock so that a wrong order does deadlock."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from allauth.account.models import EmailAddress
from django.db import connection

from games.accounts.models import Player
from games.actions.staff import verdicts
from games.models import Member, Seat
from tests.support.api import Api, at, start_game
from tests.support.clubs import claim, confirm, make_club, of, start_season, tables_of
from tests.support.staff import Staff, row_of

pytestmark = pytest.mark.django_db(transaction=True)

AFTER_A_LOCK = 0.04
HEAD_STARTS = pytest.mark.parametrize("head_start", [-0.1, 0, 0.1])


def slowly(execute, sql, params, many, context):
    result = execute(sql, params, many, context)
    # On SQLite a transaction holds the only lock, so there is nothing to interleave.
    if connection.vendor == "postgresql" and re.search(r"FOR (NO KEY )?UPDATE", sql):
        time.sleep(AFTER_A_LOCK)
    return result


def crossing(first, second, head_start):
    """Their statuses. A deadlock is a 503, or raises."""

    def run(write, delay):
        try:
            time.sleep(max(0, delay))
            with connection.execute_wrapper(slowly):
                return getattr(write(), "status_code", 200)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(run, (first, second), (-head_start, head_start)))


def sending(player, method, path, body=None):
    return lambda: player.request(method, path, body or {})


def sanctioning(player, verdict):
    Staff.moderator(name := f"mod-{player.id}")
    staff, target = Player.objects.get(username=name), row_of(player)
    return lambda: verdicts.sanction(
        moderator=staff, player=target, verdict=verdict, reason="Because", days=1
    )


@pytest.fixture
def rated(ana, beto, cleo):
    for each in (ana, beto, cleo):
        EmailAddress.objects.create(user=row_of(each), email=f"{each.id}@x.org", verified=True)
    return start_game(ana, beto, rated=True)


@HEAD_STARTS
@pytest.mark.parametrize("write", ["a holiday", "a suspension", "a ban"])
def test_with_the_end_of_a_rated_game(rated, ana, beto, write, head_start):
    if write == "a holiday":
        other = sending(ana, "PUT", "/me/holiday/", {"days": 3})
    else:
        other = sanctioning(ana, "ban" if write == "a ban" else "suspend")
    ending = sending(beto, "POST", at(rated, "resign"))
    assert crossing(other, ending, head_start) in ([200, 200], [200, 409])
    assert len(beto.get(f"/players/{beto.id}/")["ratings"]) == 1


@HEAD_STARTS
def test_two_bans_that_each_end_a_rated_game_of_the_others(rated, ana, beto, cleo, head_start):
    games = [rated, start_game(beto, cleo, rated=True), start_game(cleo, ana, rated=True)]
    assert crossing(sanctioning(ana, "ban"), sanctioning(cleo, "ban"), head_start) == [200, 200]
    assert [beto.see(game)["status"] for game in games[:2]] == ["finished"] * 2


@HEAD_STARTS
@pytest.mark.parametrize("write", ["a move", "a holiday", "a ban"])
def test_with_a_place_that_passes(ana, beto, cleo, write, head_start):
    club, phone = make_club(ana, beto, cleo), Api.guest("Beto")
    start_season(ana, club, rules={"dice": 3})
    [game] = tables_of(ana, club)
    confirm(asked := claim(phone, club, beto), ana)
    other = {
        "a move": lambda: sending(cleo, "POST", at(game, "resign")),
        "a holiday": lambda: sending(ana, "PUT", "/me/holiday/", {"days": 3}),
        "a ban": lambda: sanctioning(ana, "ban"),
    }[write]()
    agreeing = sending(beto, "POST", f"/handovers/{asked['id']}/answer/", {"answer": "agree"})
    assert crossing(agreeing, other, head_start) == [200, 200]
    assert phone.get(of(club))["you"]


@HEAD_STARTS
@pytest.mark.parametrize("where", ["a table", "a club"])
def test_a_deleted_player_is_left_nowhere_by_a_join(ana, beto, where, head_start):
    place = ana.create() if where == "a table" else make_club(ana)
    route = at(place, "join") if where == "a table" else of(place, "join")
    joining = sending(beto, "POST", route, {"invite": place["invite"]})
    joined, deleted = crossing(joining, sending(beto, "DELETE", "/me/"), head_start)
    assert (joined in (200, 401, 403), deleted) == (True, 204)
    assert not Seat.objects.filter(player=row_of(beto))
    assert not Member.objects.filter(player=row_of(beto), left_at=None)
