import pytest

from games.accounts.models import Player
from tests.support.api import seat_everyone
from tests.support.pages import Visitor


def link(game):
    return f"/join/{game['invite']}"


def test_an_invite_shows_the_rules_and_asks_only_for_a_name(ana, stranger):
    game = ana.create(preset="strict", clock={"turn_seconds": 3600, "on_timeout": "forfeit"})
    stranger.open(link(game))
    assert "Pika is the same doubt" in stranger.text()
    assert "1 hour for each turn. If it runs out, you forfeit" in stranger.text()
    assert stranger.values("form input:not([type=hidden])", "name") == ["player_name"]
    stranger.press("Take a seat", player_name=" Iñaki ")
    assert stranger.address == f"/t/{game['id']}/"
    assert [seat["name"] for seat in ana.see(game)["seats"]] == ["Ana", "Iñaki"]


def test_looking_at_an_invite_makes_no_player(ana, stranger):
    stranger.open(link(ana.create()))
    assert Player.objects.count() == 1


def test_the_link_leads_back_to_my_seat(betos, game):
    assert betos.open(link(game)).address == f"/t/{game['id']}/"
    assert len(betos.page.select(".my-dice .die")) == 5


@pytest.mark.parametrize("debris", [".", ")", "/", "%20"])
def test_a_link_works_as_it_is_pasted(ana, stranger, debris):
    game = ana.create()
    assert "Take a seat" in stranger.open(f"/JOIN/{game['invite'].upper()}{debris}").text()


def test_a_strange_browser_is_offered_the_way_back_to_the_seat(beto, stranger, game):
    stranger.open(link(game)).follow("Already seated?")
    stranger.press("Sign in", code=beto.ok("POST", "/me/transfer-code/")["code"])
    assert stranger.address == f"/t/{game['id']}/"
    assert stranger.text("#seats .me b") == "Beto"


def test_a_mailed_link_to_a_private_table_offers_the_way_back_too(beto, stranger, game):
    assert stranger.open_table(game).status == 404
    stranger.follow("Already seated?")
    stranger.press("Sign in", code=beto.ok("POST", "/me/recovery-code/")["code"])
    assert stranger.text("#seats .me b") == "Beto"


def test_a_double_tap_before_the_first_answer_seats_one_guest(ana, stranger):
    game = ana.create()
    form = stranger.open(link(game)).fill("Take a seat", player_name="Beto")
    second_tap = Visitor()
    second_tap.client.cookies["dudo_csrf"] = stranger.client.cookies["dudo_csrf"].value
    first_answer = stranger.client.post(*form)
    assert first_answer.url == second_tap.send(*form).address == f"/t/{game['id']}/"
    assert len(ana.see(game)["seats"]) == 2


def test_a_bad_name_is_explained_and_seats_nobody(ana, stranger):
    stranger.open(link(ana.create())).press("Take a seat", player_name="\u202eBeto")
    assert (stranger.status, stranger.text(".error")) == (
        400,
        "Remove the hidden character U+202E.",
    )
    assert Player.objects.count() == 1


def test_a_table_that_filled_meanwhile_says_so(ana, beto, stranger):
    game = ana.create(max_players=2)
    form = stranger.open(link(game)).fill("Take a seat", player_name="Cleo")
    beto.join(game)
    assert "Every seat at this table is taken" in stranger.send(*form).text()


def test_a_latecomer_can_watch(ana, beto, stranger):
    game = ana.do(seat_everyone(ana, beto), "start")
    stranger.open(link(game)).follow("Watch")
    assert "You are watching" in stranger.text()
    ana.move(game, "2x3")
    assert b"two threes" in stranger.poll().content
