from games.bots.levels import LEVELS
from games.models import Game
from tests.support.api import start_game
from tests.support.dice import load_cups
from tests.support.pages import Visitor


def beat(player, level, wait):
    game = player.do(player.create(rules={"dice": 1}), "bots", level=level)
    game = player.do(game, "start")
    load_cups(game, "6", "6")
    player.move(game, "2x6")
    wait(seconds=10)
    if player.see(game)["status"] == "playing":
        player.move(game, "dudo")
    assert player.see(game)["winner"] == 0
    return game


def records(player):
    return {
        each["level"]: (each["won"], each["lost"], each["game"], each["is_next"])
        for each in player.get("/ladder/")["results"]
    }


def test_only_games_against_one_bot_alone_count(ana, beto, wait):
    beat(ana, "easy", wait)
    ana.do(ana.ok("POST", "/ladder/", {"level": "easy"}), "resign")
    ana.do(start_game(ana, beto), "resign")
    crowd = ana.do(ana.do(ana.create(), "bots", level="sly"), "bots", level="sly")
    ana.do(ana.do(crowd, "start"), "resign")
    ana.do(ana.create(), "bots", level="bold")
    playing = ana.ok("POST", "/ladder/", {"level": "expert"})
    assert (playing["status"], playing["name"]) == ("playing", "Against Zorro")
    assert records(ana) == dict.fromkeys(LEVELS, (0, 0, None, False)) | {
        "easy": (1, 1, None, False),
        "normal": (0, 0, None, True),
        "expert": (0, 0, playing["id"], False),
    }
    assert records(beto)["easy"] == (0, 0, None, True)


def test_a_win_leads_to_the_next_opponent_in_one_tap(ana, wait):
    visitor = Visitor.signed_in_as(ana).open_table(beat(ana, "easy", wait)).press("Play Puma")
    assert "Against Puma" in visitor.text()
    visitor.open("/").follow("Play the bots")
    assert "Your wins: 1. Your losses: 0." in visitor.text("#easy")
    assert "Against Puma" in visitor.follow("Carry on with Puma").text()


def test_nothing_is_offered_after_a_loss(ana):
    lost = ana.do(ana.ok("POST", "/ladder/", {"level": "easy"}), "resign")
    visitor = Visitor.signed_in_as(ana).open_table(lost)
    assert not visitor.page.select("[name=level]")
    assert visitor.follow("Choose a bot").text("h1") == "Play the bots"


def test_a_stranger_chooses_with_no_account(db):
    assert "Against Coatí" in Visitor().open("/bots/").press("Play Coatí").text()


def test_an_unknown_bot_starts_nothing(db, client):
    assert client.post("/practice/", {"level": "god"}).status_code == 400
    assert not Game.objects.exists()
