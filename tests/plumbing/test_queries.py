"""How many queries the busiest requests make, however much there is to show."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.actions.clubs import season_steps
from games.actions.upkeep import clock
from games.delivery import sending as delivery
from games.models import Game, Member, Seat
from games.plumbing.prepared import prepared
from games.projections.game import view_game
from tests.support.api import Api, at, in_turn, play_out, quick_move, spoken, start_game
from tests.support.clubs import make_club, start_season, tables_of
from tests.support.pages import Visitor
from tests.support.staff import row_of, signed_in

# The index `season_due` holds only the seasons that have work to do.
WALKS_EVERY_GAME = re.compile(
    r"SCAN games_(game|seat|event|season)\b(?! USING INDEX season_due)|INDEX \w+ \(status=\?\)"
)


def queries(deed):
    with CaptureQueriesContext(connection) as made:
        deed()
    return sum("SAVEPOINT" not in each["sql"] for each in made)


@pytest.fixture(params=[(2, 1), (6, 4)], ids=["little", "much"])
def world(request, db):
    """Gives a game with a bid standing, and its players beginning with the one in turn."""
    seats, times = request.param
    players = [Api.guest(f"Player {number}") for number in range(seats)]
    for _ in range(times):
        play_out(start_game(*players, rules={"dice": 1}), players)
        players[0].create(visibility="public")
        game = start_game(*players, visibility="public", rules={"palifico": "off"})
    for _ in range(2 * times + 1):
        mover = in_turn(game, players)[0]
        mover.move(game, quick_move(mover.see(game)))
        mover.say(game, "hola")
    return players[0].see(game), in_turn(game, players)


@pytest.mark.parametrize(("move", "count"), [("9x6", 11), ("dudo", 14)])
def test_a_move(world, move, count):
    game, (mover, *_) = world
    mover.see(game)
    assert (
        queries(lambda: mover.do(game, "moves", version=game["version"], **spoken(move))) == count
    )


def test_pages_and_lists(world):
    game, (mover, *_) = world
    browser = Visitor.signed_in_as(mover).open_table(game)
    browser.loads_pages_whole, [seen] = False, browser.values("noscript img", "src")
    routes = ("/games/", "/lobby/", "/notifications/", at(game), at(game, "events"))
    counts = {
        "an update with no news": queries(browser.poll),
        "the table": queries(lambda: browser.open_table(game)),
        "its word that it has shown it": queries(lambda: browser.client.get(seen)),
        **{page: queries(partial(browser.open, page)) for page in ("/", "/lobby/", "/notices/")},
        "the API": [queries(partial(mover.get, route)) for route in routes],
    }
    assert counts == {
        "an update with no news": 8,
        "the table": 11,
        "its word that it has shown it": 5,
        "/": 17,
        "/lobby/": 10,
        "/notices/": 11,
        "the API": [4, 4, 6, 5, 4],
    }


def test_an_idle_sweep(world):
    clock.sweep()
    assert queries(lambda: (clock.sweep(), delivery.sweep())) == 3


def test_a_prepared_query_answers_as_the_orm_does_for_each_value(ana, beto):
    def older(name, moment):
        return Game.objects.filter(name=name, created_at__lt=moment).order_by("pk")

    for name in ("one", "one", "100%s ' OR 1=1"):
        start_game(ana, beto, name=name)
    quick, soon = prepared(older), timezone.now() + timedelta(seconds=1)
    asked = [("one", soon), ("100%s ' OR 1=1", soon), ("one", soon - timedelta(days=1))]
    assert [len(quick(*values)) for values in asked] == [2, 1, 0]
    for values in asked:
        for ours, djangos in zip(quick(*values), older(*values), strict=True):
            assert vars(ours) | {"_state": None} == vars(djangos) | {"_state": None}


def test_seats_that_are_kept_between_views_are_never_stale(ana, beto):
    club = make_club(ana, beto)
    start_season(ana, club)
    [game] = tables_of(ana, club)
    me, place = row_of(ana), Member.objects.filter(player=row_of(ana))
    Seat.objects.filter(game=game["id"], player=me).update(member=place.get())
    assert not view_game(game["id"], me).you.has_passed_on
    place.update(player=row_of(Api.guest("Ana's new phone")))
    beto.ok("PATCH", "/me/", {"name": "Roberto"})
    seen = view_game(game["id"], me)
    assert seen.you.has_passed_on
    assert "Roberto" in [seat.name for seat in seen.seats]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only its plans hold for a small table.")
def test_no_page_of_a_player_walks_through_everyones_games(ana, beto):
    club = make_club(ana, beto)
    start_season(ana, club)
    [game] = tables_of(ana, club)
    over = play_out(start_game(ana, beto, rules={"dice": 1}), [ana, beto])
    browser, walks = signed_in(row_of(ana)), []
    pages = ("/", f"/t/{game['id']}/", f"/c/{club['id']}/", f"/players/{beto.id}/", "/holiday/")
    with CaptureQueriesContext(connection) as made:
        for page in (*pages, "/notices/", "/account/", "/handovers/", f"/t/{over['id']}/"):
            assert browser.get(page).status_code == 200
        for page in ("/notices/start/", "/bots/", "/puzzle/", "/new/"):
            assert browser.get(page).status_code == 200
        assert signed_in(row_of(Api.guest("In no club"))).get("/notices/start/").status_code == 200
        ana.create()
        for route in ("/games/", "/me/", at(game)):
            ana.get(route)
        ana.challenge(beto)
        ana.ok("PUT", f"/me/blocks/{beto.id}/")
        season_steps.sweep()
    with connection.cursor() as cursor:
        for sql in [each["sql"] for each in made if each["sql"].startswith("SELECT")]:
            steps = [row[3] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]
            walks += [(step, sql[-300:]) for step in steps if WALKS_EVERY_GAME.search(step)]
    assert not walks, "\n".join(map(str, walks))
