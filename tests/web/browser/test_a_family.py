"""Eleven guests, from one link to a champion."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Api, play_on
from tests.support.clubs import season_of, tables_of
from tests.support.waiting import eventually

RELATIVES = ("Abuela", "Beto", "Cleo", "Dora", "Eva", "Fede", "Gabi", "Hugo", "Iñaki", "Juana")


def as_a_program(phone, server):
    """So that most of the hundred moves need no page."""
    phone.page.goto("/account/tokens/")
    phone.find("[name=name]").fill("For the test")
    phone.find("[name=scope]").select_option("play")
    phone.find("[name=name]").press("Enter")
    return Api(server.send, phone.find("code:has-text('dudo_')").text_content().strip())


@pytest.mark.thorough
def test_eleven_guests_go_from_the_link_to_a_champion(phone, server):
    ana = phone(reduced_motion="reduce")
    ana.page.goto("/")
    ana.link("Start a club").tap()
    ana.page.get_by_label("The club's name").fill("Los Pérez")
    ana.page.get_by_label("Your name").fill("Ana")
    ana.button("Create club").tap()
    link, family = ana.find("#invite").input_value(), [ana]
    for name in RELATIVES:
        family.append(relative := phone(reduced_motion="reduce"))
        relative.page.goto(link)
        relative.page.get_by_label("Your name").fill(name)
        relative.button("Join the club").tap()
        relative.link("Not now").tap()
        expect(relative.find("h1")).to_have_text("Los Pérez")
    players = [as_a_program(each, server) for each in family]
    [club] = players[0].get("/clubs/")["results"]

    ana.page.goto(link)
    ana.link("Start a season").tap()
    expect(ana.find("#outlook")).to_contain_text("2 tables of 5\N{EN DASH}6")
    four_legs = ana.find("#outlook").text_content()
    ana.page.get_by_label("Legs").select_option("2")
    expect(ana.find("#outlook")).not_to_have_text(four_legs)
    ana.button("Start the season").tap()

    expect(ana.find("a.game")).to_have_count(2)

    for leg in (1, 2):
        eventually(lambda leg=leg: len(season_of(players[0], club)["tables"]) == 2 * leg)
        for game in tables_of(players[0], club):
            seated = [each for each in players if each.see(game)["you"]]
            opener = family[players.index(next(p for p in seated if p.see(game)["you"]["legal"]))]
            opener.page.goto(link)
            opener.find("a.game").first.tap()
            cup = opener.catch_up().find(".picker [name=round]").input_value()
            opener.bid()
            expect(opener.find(".picker [name=round]")).not_to_have_value(cup)
            opener.page.goto("about:blank")
            while not play_on(game, seated):
                pass

    eventually(lambda: season_of(players[0], club)["champions"])
    champion = season_of(players[0], club)["standings"][0]["name"]
    for each in family:
        each.page.goto(link)
        expect(each.find(".crown")).to_contain_text(champion)
        expect(each.find(".standings tbody tr")).to_have_count(11)
