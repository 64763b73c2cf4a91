from games.engine.rules import PRESETS
from games.models import Game
from tests.support.api import at, seat_everyone


def seated(visitor):
    return [name.text for name in visitor.page.select(".chairs bdi")]


def test_a_newcomer_makes_a_table_with_a_name_alone(stranger):
    stranger.open("/new/").press("Create table", player_name="Ana")
    game = Game.objects.get()
    assert (game.name, game.preset, game.turn_seconds) == ("Ana's table", "dudo", 86400)
    assert stranger.values("#invite") == [f"http://testserver/join/{game.invite}"]


def test_house_rules_and_the_clock_are_chosen_on_the_form(anas):
    chosen = {"preset": "perudo", "dice": "3", "pika": "True", "turn_seconds": "none"}
    anas.open("/new/").press("Create table", **chosen)
    game = Game.objects.get()
    assert game.rules == PRESETS["perudo"].overridden({"dice": 3, "pika": True})
    assert (game.preset, game.turn_seconds) == ("", None)


def test_a_pace_sets_the_dice_and_the_clock_and_says_how_long_it_takes(anas):
    assert "3 dice, 1 day a turn. 4 days for two, 18 days for six." in anas.open("/new/").text()
    anas.press("Create table", pace="evening", preset="perudo")
    assert (Game.objects.get().rules.dice, Game.objects.get().turn_seconds) == (3, 120)
    assert "Rules: Perudo" in anas.text()
    assert anas.follow("Change").values("[name=pace][checked]") == ["evening"]


def test_rules_that_conflict_are_explained_and_the_form_is_kept(anas):
    anas.open("/new/").press("Create table", name="Sunday", wilds="False", ace_bids="halve")
    assert (
        anas.text("details[open] .error") == "Bids on aces can be halved only when aces are wild."
    )
    assert anas.values("[name=name]") == ["Sunday"]
    assert not Game.objects.exists()


def test_a_form_sent_twice_makes_one_table_or_one_bot(anas):
    for button in ("Create table", "Normal"):
        form = (anas if Game.objects.exists() else anas.open("/new/")).fill(button)
        anas.send(*form).send(*form)
    assert Game.objects.count() == 1
    assert seated(anas) == ["Ana", "Puma"]


def test_saving_the_settings_untouched_changes_nothing(ana, anas):
    game = ana.create(preset="strict", rules={"dice": 2}, clock={"turn_seconds": 77})
    anas.open_table(game).follow("Change").press("Save")
    assert ana.see(game) == game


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
