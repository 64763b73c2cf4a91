"""The end of a game, and the emblems by which its players are known."""

from xml.etree import ElementTree

import pytest

from tests.support.api import at, start_game
from tests.support.dice import load_cups
from tests.support.pages import Visitor


@pytest.fixture
def ended(ana, beto):
    beto.ok("PATCH", "/me/", {"name": "<b>100%s & Beto", "animal": "owl", "colour": "pink"})
    game = start_game(ana, beto, name="</text>", rules={"dice": 2}, preset="liars_dice")
    rounds = [
        (("22", "33"), (ana, "1x2"), (beto, "3x6"), (ana, "4x6"), (beto, "dudo")),
        (("2", "33"), (ana, "2x5"), (beto, "dudo")),
    ]
    for cups, *moves in rounds:
        load_cups(game, *cups)
        for player, move in moves:
            player.move(game, move)
    return game


def test_the_facts_are_what_happened(ana, ended):
    result = ana.get(at(ended, "result"))
    assert [fact["text"].replace("<b>100%s & ", "") for fact in result["facts"]] == [
        "Boldest bluff that stood: Beto said three sixes in round 1, with 0 on the table.",
        "Beto was right in 2 of 2 doubts.",
        "Beto won without losing a die.",
    ]
    assert result["dice"] == [[2, 2], [1, 2], [0, 2]]
    assert [seat["seat"] for seat in result["places"]] == [1, 0]


def test_the_stand_in_earns_nobody_a_fact(wait, ana, beto):
    game = start_game(ana, beto, pace="daily", rules={"dice": 1, "calza": False})
    wait(days=1)
    assert ana.get(at(game, "result"))["facts"] == []


def test_the_page_has_the_last_reveal_a_podium_a_chart_and_a_card_where_names_stay_text(ana, ended):
    page = Visitor.signed_in_as(ana).open_table(ended)
    assert page.text("#story > .reveal .round") == "Round 2"
    assert page.text(".podium li") == "<b>100%s & Beto 1 Ana 2"
    assert page.values(".chart svg", "aria-label") == ["2, 2, 2", "2, 1, 0"]
    card = page.client.get(page.values("#card", "href")[0]).text
    assert card == ana.get(at(ended, "result"))["card"]
    words = list(ElementTree.fromstring(card).itertext())
    assert {"</text>", "<b>100%s & Beto wins", "🦉"} <= set(words)


def test_there_is_no_result_before_the_end(ana, game):
    assert ana.refused("GET", at(game, "result")) == "409 wrong_status"


def test_an_emblem_is_the_same_in_the_seats_the_bids_the_reveal_and_the_lists(ana, beto, game):
    visitor = Visitor.signed_in_as(ana).open_table(game, "about").follow("Choose your animal")
    assert visitor.press("Save", animal="whale", colour="green").address == f"/t/{game['id']}/"
    assert beto.see(game)["seats"][0]["emblem"] == {"animal": "whale", "colour": "green"}
    ana.move(game, "2x2")
    mine = ".emblem.green[data-picture=🐳]"
    for place in ("#seats", ".bid"):
        assert visitor.open_table(game).page.select(f"{place} {mine}")
    beto.move(game, "dudo")
    assert visitor.open_table(game).page.select(f".cups {mine}")
    assert visitor.open("/").page.select(f".game {mine}")


def test_people_who_sign_up_together_start_with_different_emblems(ana, beto, cleo):
    emblems = [each.get("/me/")["emblem"] for each in (ana, beto, cleo)]
    assert (
        len({each["animal"] for each in emblems}) == len({each["colour"] for each in emblems}) == 3
    )
    assert ana.refused("PATCH", "/me/", {"animal": "robot"}) == "400 invalid"
