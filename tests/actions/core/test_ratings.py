"""Ratings and profiles."""

import pytest
from allauth.account.models import EmailAddress

from tests.support.api import Api, at, seat_everyone, start_game
from tests.support.dice import load_cups
from tests.support.pages import Visitor
from tests.support.staff import row_of


@pytest.fixture
def _registered(ana, beto, cleo):
    for player in (ana, beto, cleo):
        address = f"{player.id}@example.org"
        EmailAddress.objects.create(user=row_of(player), email=address, verified=True, primary=True)


pytestmark = pytest.mark.usefixtures("_registered")


def profile(player, viewer=None):
    return (viewer or player).get(f"/players/{player.id}/")


def beat(winner, loser, **settings):
    game = start_game(winner, loser, rules={"dice": 1}, **settings)
    load_cups(game, "5", "5")
    call = {"version": winner.move(game, "2x5")["version"], "type": "dudo"}
    for _ in range(2):
        loser.do(game, "moves", **call)


def test_a_rated_game_counts_once_and_a_casual_one_not_at_all(ana, beto):
    beat(ana, beto)
    assert profile(ana)["rating"] is None
    beat(ana, beto, rated=True)
    assert [len(profile(each)["ratings"]) for each in (ana, beto)] == [1, 1]
    assert profile(ana)["rating"] > 1000 > profile(beto)["rating"]
    assert [each["name"] for each in ana.get("/leaderboard/")["results"]] == ["Ana", "Beto"]
    assert Visitor().open("/leaderboard/").follow("Ana").page.select("svg.lines polyline")


def test_abandoning_shares_last_place_even_after_outlasting_someone(ana, beto, cleo):
    game = start_game(ana, beto, cleo, rules={"dice": 1}, rated=True)
    load_cups(game, "2", "2", "2")
    ana.move(game, "3x6")
    beto.move(game, "dudo")
    assert [seat["place"] for seat in beto.do(game, "resign")["seats"]] == [3, 2, 1]
    assert profile(cleo)["rating"] > profile(ana)["rating"] == profile(beto)["rating"]


def test_a_win_by_the_stand_in_of_someone_away_shares_last_place(wait, ana, beto):
    game = start_game(ana, beto, rules={"dice": 1}, rated=True, clock={"turn_seconds": None})
    load_cups(game, "2", "3")
    wait(days=7)
    beto.do(game, "hand-over", version=game["version"])
    wait(seconds=0)
    beto.move(game, "2x1")
    wait(seconds=0)
    assert ana.see(game)["winner"] == 0
    assert profile(beto)["rating"] == profile(ana)["rating"]


def test_a_rated_table_has_no_guests_and_no_bots(ana):
    guest, game = Api.guest("Eva"), ana.create(rated=True)
    assert guest.cannot(game, "join", invite=game["invite"]) == "403 forbidden"
    assert guest.refused("POST", "/games/", {"rated": True}) == "403 forbidden"
    assert ana.cannot(game, "bots", level="easy") == "409 wrong_status"
    assert ana.refused("PATCH", at(seat_everyone(ana, guest)), {"rated": True}) == "403 forbidden"


def test_a_profile_counts_finished_games_only(ana, beto, cleo):
    for _ in range(2):
        beat(ana, beto)
    before = profile(ana)
    running = start_game(ana, beto)
    ana.move(running, "9x6")
    beto.move(running, "dudo")
    assert profile(ana) == before
    assert (before["wins"], before["bluffs"]) == ({"count": 2, "of": 2}, {"count": 2, "of": 2})
    assert (before["rolls"], profile(beto)["dudos"]) == ([0, 0, 0, 0, 2, 0], {"count": 0, "of": 2})
    assert "would give 0.3 of each" in Visitor().open(f"/players/{ana.id}/").text()


def test_head_to_head_is_mine_to_see(ana, beto, cleo):
    for winner, loser in ((ana, beto), (ana, beto), (beto, ana), (cleo, ana)):
        beat(winner, loser)

    def lines(viewer):
        return [(r["name"], r["ahead"], r["behind"]) for r in profile(ana, viewer)["head_to_head"]]

    assert lines(ana) == [("Beto", 2, 1), ("Cleo", 0, 1)]
    assert lines(cleo) == [("Cleo", 0, 1)]


def test_dropping_an_address_dodges_no_rating_and_earns_no_rematch(ana, beto):
    game = start_game(ana, beto, rated=True)
    beto.ok("DELETE", "/me/email/")
    assert Api.guest("Eva").refused("POST", "/me/merge/", {"token": beto.token}) == "400 invalid"
    beto.do(game, "resign")
    assert profile(beto)["rating"] < 1000
    assert beto.cannot(game, "rematch") == "403 forbidden"
    ana.do(game, "rematch")
    assert beto.cannot(game, "rematch") == "403 forbidden"


def test_a_shared_place_rates_alike_and_puts_neither_ahead(ana, beto, cleo):
    game = start_game(ana, beto, cleo, rated=True, preset="quick", rules={"dice": 1})
    load_cups(game, "5", "5", "2")
    ana.move(game, "2x5")
    assert [seat["place"] for seat in beto.move(game, "dudo")["seats"]] == [1, 2, 2]
    assert profile(ana)["rating"] > profile(beto)["rating"] == profile(cleo)["rating"]
    [line] = profile(beto, viewer=cleo)["head_to_head"]
    assert (line["ahead"], line["behind"]) == (0, 0)


def test_each_result_shows_the_change_that_it_made(wait, ana, beto):
    games = []
    for loser in (beto, ana):
        games.append(loser.do(start_game(ana, beto, rated=True), "resign"))
        wait(minutes=1)
    history = [1000, *(point["rating"] for point in profile(ana)["ratings"])]
    for game, before, after in zip(games, history, history[1:], strict=False):
        assert {"seat": 0, "before": before, "after": after} in ana.get(at(game, "result"))[
            "ratings"
        ]
        shown = Visitor.signed_in_as(ana).open_table(game).text("#ratings")
        assert f"Ana {after} ({after - before:+d})" in shown
    assert ana.get(at(beto.do(start_game(ana, beto), "resign"), "result"))["ratings"] == []


def test_equals_share_a_rank(ana, beto, cleo):
    game = start_game(ana, beto, cleo, rated=True)
    for each in (cleo, beto):
        each.do(game, "resign")
    assert [each["rank"] for each in ana.get("/leaderboard/")["results"]] == [1, 2, 2]
    assert Visitor().open("/leaderboard/").text(".menu .clip") == "1. Ana 2. Beto 2. Cleo"


def test_the_profile_of_someone_who_has_gone_says_how(ana, beto):
    guest = Api.guest("Eva")
    ana.ok("POST", "/me/merge/", {"token": guest.token})
    beto.ok("DELETE", "/me/")
    for gone, how in ((beto, "deleted their account"), (guest, "signed in to an account")):
        assert how in Visitor().open(f"/players/{gone.id}/").text("main")
        assert ana.refused("GET", f"/players/{gone.id}/") == "404 not_found"
        assert how in ana.problem["detail"]
