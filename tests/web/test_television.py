"""The table on a screen that everyone can see."""

import re

import pytest

from tests.support.api import play_out, seat_everyone, start_game
from tests.support.at_once import deal_at_once
from tests.support.dice import load_cups
from tests.support.pages import Visitor

pytestmark = pytest.mark.usefixtures("wait")


def television(game, visitor=None):
    return (visitor or Visitor()).open(f"/tv/{game['invite']}")


def test_it_opens_by_the_code_and_shows_the_way_in(ana, beto):
    room = seat_everyone(ana, beto)
    code = ana.do(room, "code")["code"]
    screen = Visitor().open(f"/tv/?code={code.lower()}")
    assert (screen.text(".room-code"), screen.text(".gathering li")) == (code, "Ana Beto")
    assert screen.page.select("svg.qr")
    assert Visitor().open(f"/tv/{code}").address == screen.address
    ana.do(room, "start")
    assert screen.poll()["HX-Redirect"] == screen.address


@pytest.mark.parametrize("start", [start_game, deal_at_once])
def test_it_holds_no_die_and_no_talk_even_in_the_hosts_browser(ana, beto, start):
    game, host = start(ana, beto, rules={"dice": 3}), Visitor.signed_in_as(ana)
    beto.say(game, "a secret")
    shown = []
    for cups in (("222", "333"), ("456", "116")):
        load_cups(game, *cups)
        shown.append(str(television(game, host).page.select_one(".table")))
    assert shown[0] == shown[1] == str(television(game).page.select_one(".table"))
    assert not re.search(r"die d\d|secret", shown[0])
    assert ana.see(game)["you"]["dice"]


def test_it_is_told_each_bid_and_reveal(ana, beto, game):
    screen = television(game)
    assert screen.poll().status_code == 204
    ana.move(game, "9x6")
    beto.move(game, "dudo")
    update = screen.poll().content.decode()
    assert "nine sixes" in update
    assert "bid too high" in update
    assert television(game).page.select(".lifting .fresh")


def test_it_follows_the_rematch_once_the_podium_has_had_its_moment(wait, ana, beto):
    game = play_out(start_game(ana, beto, rules={"dice": 1}), [ana, beto])
    rematch = ana.do(game, "rematch")
    assert "wins" in television(game).text(".result h2")
    wait(minutes=1)
    assert television(game).address == f"/tv/{rematch['invite']}"


def test_a_replaced_link_shuts_it_out(ana, game):
    screen = television(game)
    ana.do(game, "invite")
    assert screen.open(screen.address).status == 404
