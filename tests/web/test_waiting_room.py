from games.models import Game
from tests.support.api import at, seat_everyone


def seated(visitor):
    return [name.text for name in visitor.page.select(".chairs li > .clip bdi")]


def test_a_form_sent_twice_makes_one_table_or_one_bot(anas):
    for button in ("Create table", "Normal"):
        form = (anas if Game.objects.exists() else anas.open("/new/")).fill(button)
        anas.send(*form).send(*form)
    assert Game.objects.count() == 1
    assert seated(anas) == ["Ana", "Puma"]


def test_those_seated_see_that_the_rules_changed(ana, beto, anas, betos):
    game = seat_everyone(ana, beto)
    anas.open_table(game).follow("Change").press("Save", preset="no_wilds")
    assert "The host has changed the rules" in betos.open_table(game).text()
    assert "Aces are not wild" in betos.text()


def test_the_host_arranges_the_seats_and_starts(ana, beto, cleo, anas):
    game = seat_everyone(ana, beto, cleo)
    anas.open_table(game).press("Normal").press("Move Cleo up")
    assert seated(anas) == ["Ana", "Cleo", "Beto", "Puma"]
    assert seated(anas.press("Remove Beto")) == ["Ana", "Cleo", "Puma"]
    assert len({tuple(seated(anas.press("Shuffle seats"))) for _ in range(5)}) > 1
    start = anas.fill("Start the game")
    anas.send(*start).send(*start)
    assert (ana.see(game)["status"], anas.text(".toast")) == ("playing", "")


def test_removing_from_an_old_page_removes_nobody_else(ana, beto, cleo, anas):
    game = seat_everyone(ana, beto, cleo)
    anas.open_table(game)
    beto.do(game, "resign")
    assert seated(anas.press("Remove Beto")) == ["Ana", "Cleo"]


def test_a_guest_leaves_and_the_host_cancels(ana, beto, anas, betos):
    game = seat_everyone(ana, beto)
    leave = betos.open_table(game).fill("Give up my seat")
    assert betos.send(*leave).send(*leave).address == "/"
    assert seated(anas.open_table(game)) == ["Ana"]
    assert "This game was cancelled" in anas.press("Cancel the game").text()


def test_leaving_from_an_old_page_does_not_resign_a_started_game(ana, beto, betos):
    game = seat_everyone(ana, beto)
    betos.open_table(game)
    ana.do(game, "start")
    assert betos.press("Give up my seat").text(".toast") == "This game has already started."
    assert ana.see(game)["status"] == "playing"


def test_an_open_room_hears_of_a_rename_and_then_of_the_start(ana, beto, betos):
    game = seat_everyone(ana, beto)
    assert betos.open_table(game).poll().status_code == 204
    ana.ok("PATCH", at(game), {"name": "Sunday"})
    assert b"Sunday" in betos.poll().content
    ana.do(game, "start")
    assert betos.poll()["HX-Redirect"] == f"/t/{game['id']}/"
