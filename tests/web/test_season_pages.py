"""A season's page, its tables' names, and what a chat shows of them."""

import pytest

from tests.support.api import Api
from tests.support.clubs import end_in_order, make_club, of, season_of, start_season, tables_of
from tests.support.pages import Visitor


def previewed(address):
    tags = Visitor().open(address).page.select("[property^='og:']")
    return {tag["property"][3:]: tag["content"] for tag in tags}


@pytest.fixture
def second_leg(club, ana, beto, cleo, wait):
    start_season(ana, club, legs=3)
    end_in_order(tables_of(ana, club)[0], cleo, beto)
    wait(seconds=0)
    return club


def test_it_shows_who_sits_where_and_what_each_leg_gave(second_leg, ana):
    page = Visitor.signed_in_as(ana).open(f"/c/{second_leg['id']}/seasons/1/")
    assert sorted(page.text(".sitter").split()) == ["Ana", "Beto", "Cleo"]
    assert "Ana Leg by leg: 100 · \N{EN DASH}" in page.text(".standings")
    earlier = page.follow("1", within=".legs").page.select(".sitter")
    assert sorted(" ".join(each.text.split()) for each in earlier) == [
        "Ana +100",
        "Beto +50",
        "Cleo +0",
    ]
    season = season_of(ana, second_leg)
    assert [line["by_leg"] for line in season["standings"]] == [[100, None], [50, None], [0, None]]
    assert {seat["name"]: seat["exact_points"] for seat in season["tables"][0]["seats"]} == {
        "Ana": 100,
        "Beto": 50,
        "Cleo": 0,
    }


def test_no_two_of_a_players_season_tables_have_one_name(second_leg, ana, beto):
    ana.ok("POST", of(second_leg, "seasons", 1, "cancel"))
    start_season(ana, second_leg)
    start_season(ana, make_club(ana, beto, name="Primos"))
    assert len({game["name"] for game in ana.get("/games/")["results"]}) == 4


def test_a_link_to_a_cancelled_season_explains_it(second_leg, ana):
    link = f"/c/{second_leg['id']}/seasons/1/?invite={second_leg['watch_key']}"
    ana.ok("POST", of(second_leg, "seasons", 1, "cancel"))
    start_season(ana, second_leg)
    page = Visitor().open(link)
    assert "was cancelled, so it has no champion" in page.text(".note")
    assert "Season 2" in page.follow("Go to the latest season").text("h2")
    assert previewed(link)["description"] == "Los Pérez, season 1 was cancelled."


def test_a_spanish_clubs_table_is_previewed_in_spanish_whoever_sits_at_it(wait, ana, beto, cleo):
    ana.ok("PATCH", "/me/", {"language": "es"})
    club = make_club(ana, beto, cleo, Api.guest("Dora"))
    start_season(ana, club, table_size=2)
    titles = [
        previewed(f"/t/{game['id']}/?invite={club['watch_key']}")["title"]
        for game in tables_of(ana, club)
    ]
    assert titles == [f"Fecha 1, mesa {number} · temporada 1 · Los Pérez" for number in (1, 2)]


def test_a_refused_season_keeps_the_length_of_what_was_chosen(ana, anas):
    club = make_club(ana)
    anas.open(f"/c/{club['id']}/seasons/").press("Start the season", legs="1")
    assert "A season needs two members" in anas.text()
    assert anas.text("#outlook").startswith("About 3 days in all, at 3 days a leg.")
