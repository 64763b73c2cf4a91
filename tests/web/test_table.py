import pytest
from bs4 import BeautifulSoup

from games.engine.rules import PRESETS
from tests.support.api import quick_move, start_game
from tests.support.dice import everything_stored, load_cups
from tests.support.pages import Visitor


def offered(visitor):
    return set(visitor.values("[name=move]"))


def test_the_picker_offers_the_lowest_three_of_each_face(ana, betos, game):
    ana.move(game, "4x5")
    least = {1: 2, 2: 5, 3: 5, 4: 5, 5: 5, 6: 4}
    bids = {f"{least[face] + more}x{face}" for face in least for more in range(3)}
    assert offered(betos.open_table(game)) == bids | {"dudo", "calza"}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.once
def test_more_reaches_exactly_the_legal_moves_all_game(ana, beto, anas, betos, preset):
    game = start_game(ana, beto, preset=preset, rules={"dice": 3})
    while game["status"] == "playing":
        player, visitor = [(ana, anas), (beto, betos)][game["round"]["turn"]]
        game = player.see(game)
        legal = game["you"]["legal"]
        moves = {*legal["calls"]}
        for face, least in legal["least"].items():
            moves |= {f"{quantity}x{face}" for quantity in range(least, legal["most"] + 1)}
        assert offered(visitor.open_table(game)) <= moves
        assert offered(visitor.open(f"{visitor.address}?more")) == moves
        game = player.move(game, quick_move(game))


def test_a_round_is_played_without_javascript(anas, betos, game):
    load_cups(game, "22356", "14455")
    anas.open_table(game).press("Make this bid", move="3x5")
    assert "Waiting for Beto" in anas.text("#hand")
    assert not offered(anas)
    assert betos.open_table(game).text(".standing h2") == "Ana: three fives"
    assert "You hold 3, counting aces" in betos.text(".holding")
    assert "If there are 3 or more, you lose a die" in betos.text(".dudo .stakes")
    betos.press("Call Dudo on three fives")
    assert betos.text(".verdict") == "3 fives + 1 ace = 4. Beto doubted and loses a die."
    assert (len(betos.page.select(".reveal .hit")), len(betos.page.select(".reveal .miss"))) == (
        4,
        6,
    )


def test_my_dice_are_mine_sorted_and_named(betos, game):
    load_cups(game, "22222", "63161")
    names = betos.open_table(game).values(".my-dice .die", "aria-label")
    assert names == ["ace", "ace", "three", "six", "six"]


def test_a_stale_page_gets_a_kind_message_and_the_fresh_table(ana, beto, anas, game):
    anas.open_table(game)
    ana.move(game, "2x2")
    beto.move(game, "2x6")
    anas.press("Make this bid", move="3x5")
    assert anas.text(".toast") == "The table had moved on, so that was not played. Here it is now."
    assert anas.text(".standing h2") == "Beto: two sixes"


def test_a_stale_fragment_gets_the_same(ana, anas, game):
    address, fields = anas.open_table(game).fill("Make this bid", move="3x5")
    ana.move(game, "2x2")
    headers = {"HX-Request": "true", "Dudo-Stamp": anas.values("#live", "data-stamp")[0]}
    answer = anas.client.post(address, fields, headers=headers)
    assert answer.status_code == 200
    assert "The table had moved on" in answer["HX-Trigger"]
    assert b"two twos" in answer.content


def test_a_double_tap_is_one_move_and_no_complaint(ana, anas, game):
    form = anas.open_table(game).fill("Make this bid", move="3x5")
    assert anas.send(*form).send(*form).text(".toast") == ""
    assert len(ana.events(game, "bid")) == 1


def test_palifico_is_announced_before_the_first_bid(ana, beto, anas, betos):
    game = start_game(ana, beto, rules={"dice": 2})
    ana.move(game, "4x1")
    beto.move(game, "dudo")
    assert "the first bid locks the face" in anas.open_table(game).text(".palifico")
    ana.move(game, "1x3")
    assert offered(betos.open_table(game)) == {"2x3", "3x3", "dudo", "calza"}


def test_with_no_raise_left_only_calls_are_offered(ana, betos, game):
    ana.move(game, "10x1")
    assert offered(betos.open_table(game)) == {"dudo", "calza"}
    assert "you must call" in betos.text("#hand")


def test_the_last_reveal_is_shown_with_the_winner(ana, beto, betos):
    game = start_game(ana, beto, rules={"dice": 1})
    load_cups(game, "2", "3")
    ana.move(game, "2x6")
    betos.open_table(game).press("Call Dudo")
    assert betos.text(".verdict") == "0 sixes. Ana bid too high and loses a die."
    assert betos.text(".result h2") == "You win!"


def test_the_stand_ins_move_is_marked(wait, betos, game):
    wait(days=1)
    assert "stand-in" in betos.open_table(game).text("#story .bid")


def test_resigning_is_behind_a_confirmation(ana, anas, game):
    anas.open_table(game).follow("Rules and more").press("Yes, resign")
    assert anas.text(".result h2") == "Beto wins"


def test_an_update_brings_only_what_is_new(ana, beto, betos, game):
    ana.move(game, "2x2")
    assert betos.open_table(game).poll().status_code == 204
    beto.move(game, "2x3")
    update = BeautifulSoup(betos.poll().content, "html.parser").select_one(".bid").parent.text
    assert "two threes" in update
    assert "two twos" not in update


def test_a_page_that_lost_its_session_reloads_instead_of_showing_a_sign_in_fragment(betos, game):
    betos.open_table(game).client.logout()
    assert betos.poll()["HX-Refresh"] == "true"


@pytest.mark.parametrize("choice", [{"language": "es"}, {"face_names": "traditional"}])
def test_a_page_reloads_instead_of_mixing_two_wordings(beto, betos, game, choice):
    assert betos.open_table(game).poll().status_code == 204
    beto.ok("PATCH", "/me/", choice)
    assert betos.poll()["HX-Redirect"] == f"/t/{game['id']}/"


def test_my_games_put_the_most_urgent_turn_on_top(ana, beto, anas):
    start_game(beto, ana, name="Theirs")
    start_game(ana, beto, name="Slow")
    start_game(ana, beto, name="Urgent", clock={"turn_seconds": 60})
    assert anas.open("/").text(".game > b") == "Urgent Slow Theirs"
    assert anas.text(".game.urgent > b") == "Urgent Slow"
    assert anas.poll().status_code == 204
    start_game(ana, beto, name="Fresh")
    assert b"Fresh" in anas.poll().content


def test_notices_show_in_the_app_until_they_are_read(ana, betos, game):
    ana.move(game, "2x2")
    assert betos.open("/").text(".badge") == "1"
    assert "Your turn at Ana's table" in betos.follow("Notices").text(".notice")
    assert betos.open("/").text(".badge") == ""


@pytest.mark.parametrize("move", ["", "0x2", "2x7", "99x2", "2x2\0", "x", "pass", "9" * 5000])
def test_a_tampered_form_changes_nothing(anas, game, move):
    form = anas.open_table(game).fill("Make this bid", move=move)
    before = everything_stored()
    anas.send(*form)
    assert anas.status in (200, 400)
    assert anas.text(".toast") or "NUL" in anas.text()
    assert everything_stored() == before


def test_a_form_from_another_site_is_refused(ana, anas, game):
    address, fields = anas.open_table(game).fill("Make this bid", move="3x5")
    assert anas.send(address, fields | {"csrfmiddlewaretoken": ""}).status == 403
    assert ana.see(game) == game


def test_names_stay_text_on_every_page(ana, beto, anas, betos):
    name = '"><u>%(bid)s{0}{{7}}'
    ana.ok("PATCH", "/me/", {"name": name})
    room, game = ana.create(name=name), start_game(ana, beto, name=name)
    for player, move in ((ana, "2x2"), (beto, "2x3"), (ana, "dudo")):
        player.move(game, move)
    pages = [
        *((betos, each) for each in ("/", "/notices/", f"/t/{game['id']}/")),
        *((anas, each) for each in (f"/t/{room['id']}/", f"/t/{game['id']}/about/")),
        (Visitor(), f"/join/{room['invite']}"),
    ]
    ana.say(game, name)
    ana.ok("PUT", f"/games/{game['id']}/notes/", {"notes": f"</textarea>{name}"})
    pages += [(anas, f"/t/{game['id']}/{route}") for route in ("", "replay/")]
    for visitor, address in pages:
        assert name in visitor.open(address).text()
        assert not visitor.page.select("u")
