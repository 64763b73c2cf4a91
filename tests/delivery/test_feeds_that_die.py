"""Whoever is in charge of a feed hears when it stops, and why."""

from tests.support.api import at
from tests.support.clubs import of
from tests.support.pages import Visitor


def test_a_clubs_organisers_are_told_once_with_the_cause(wait, chats, club, ana, beto):
    ana.ok("POST", of(club, "feeds"), chats.at("discord"))
    chats.status = 404
    for _ in range(2):
        beto.ok("POST", of(club, "tables"), {})
        wait(minutes=10)
    [notice] = [each for each in ana.get("/notifications/")["results"] if each["kind"] != "opened"]
    assert (notice["kind"], beto.notices()) == ("feed_off", [])
    assert notice["text"] == (
        "The Discord feed of Los Pérez was switched off, "
        "since its address takes no posts (HTTP 404)"
    )
    page = Visitor.signed_in_as(ana).open("/notices/").follow("Discord feed")
    assert "A test switches it on" in page.text("#feeds")


def test_a_host_is_told_once_of_one_that_fails_for_most_of_a_day(wait, chats, ana, beto, game):
    ana.ok("POST", at(game, "feeds"), chats.at("slack"))
    chats.status = 500
    ana.do(game, "resign")
    told = []
    for _ in range(10):
        wait(hours=13)
        told.append(ana.notices().count("feed_failing"))
    assert (told, "feed_failing" in beto.notices()) == ([0] * 7 + [1] * 3, False)
    notice = ana.get("/notifications/")["results"][0]
    assert "(HTTP 500). We are still trying" in notice["text"]
    assert notice["link"].endswith(f"/t/{game['id']}/feeds/")
