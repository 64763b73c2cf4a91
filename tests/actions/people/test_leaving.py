"""Taking my data, deleting my account, and what is cleared away by itself."""

import json

import pytest

from games.accounts.models import Departure, Player
from games.actions.people import departures, leaving
from games.actions.upkeep import housekeeping
from games.actions.upkeep.housekeeping import clean_up
from games.models import Seat
from tests.support.api import Api, at, facts, play_out, start_game
from tests.support.dice import everything_stored
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address

PERSONAL = ("Zuleika", "zuleika@example.org", "my diary", "I live in Cusco", "Asia/Tokyo", "Laptop")


@pytest.fixture
def zuleika(wait, smtp, beto, cleo):
    """Has a finished game and a running one, and has left her traces everywhere."""
    player = Api.guest("Zuleika")
    add_address(player, "zuleika@example.org", smtp, deliver=send_what_is_due)
    player.ok("PATCH", "/me/", {"time_zone": "Asia/Tokyo"})
    player.ok("POST", "/me/tokens/", {"name": "Laptop"})
    player.over = play_out(start_game(player, beto, rules={"dice": 2}), [player, beto])
    player.running = game = start_game(player, beto, cleo)
    player.ok("PUT", at(game, "notes"), {"notes": "my diary"})
    player.say(game, "I live in Cusco")
    beto.say(game, "nice")
    beto.do(game, "reports", player=player.id, about="player", reason="Slow")
    cleo.do(game, "reports", player=beto.id, about="player", reason="Rude")
    return player


def test_my_download_has_what_is_mine_and_no_secret(zuleika):
    saved = Visitor.signed_in_as(zuleika).open("/account/").follow("Download all my data").response
    assert all(each in saved.text for each in PERSONAL)
    assert [game["id"] for game in json.loads(saved.text)["games"]] == [
        zuleika.over["id"],
        zuleika.running["id"],
    ]
    assert not any(each in saved.text for each in ("digest", "Slow", '"nice"', zuleika.token))
    assert zuleika.get("/me/data/").keys() == json.loads(saved.text).keys()


def test_deleting_my_account_erases_me_and_keeps_the_others_games_whole(zuleika, beto):
    story = beto.events(zuleika.over)
    beto.do(beto.do(zuleika.over, "rematch"), "cancel")
    visitor = Visitor.signed_in_as(zuleika).open("/account/delete/")
    assert visitor.press("Delete my account").text("h1") == "Delete my account"
    assert (
        visitor.press("Delete my account", sure="on").text(".toast") == "Your account is deleted."
    )
    stored = repr(everything_stored())
    assert [each for each in PERSONAL if each in stored] == []
    assert zuleika.refused("GET", "/me/") == "401 not_authenticated"
    assert facts(beto.events(zuleika.over)) == facts(story)
    assert "Zuleika" not in repr(beto.events(zuleika.over))
    assert "Deleted player" in Visitor.signed_in_as(beto).open_table(zuleika.over, "replay").text()
    assert beto.see(zuleika.running)["you"]["legal"]
    beto.do(zuleika.running, "resign")
    assert not Seat.objects.filter(player__public_id=zuleika.id, counts__isnull=False).exists()
    assert len(beto.do(zuleika.over, "rematch")["seats"]) == 1


def test_deleting_my_account_erases_my_former_names_and_those_of_guests_merged_in(ana, beto, cleo):
    start_game(ana, cleo)
    beto.ok("PATCH", "/me/", {"name": "Roberto"})
    start_game(beto, ana, cleo)
    ana.ok("PATCH", "/me/", {"name": "Zed"})
    ana.ok("POST", "/me/merge/", {"token": beto.token})
    ana.ok("DELETE", "/me/")
    stored = repr(everything_stored())
    assert [name for name in ("Ana", "Roberto", "Zed") if name in stored] == []


def test_housekeeping_clears_only_what_is_stale(wait, ana, beto, cleo):
    game = start_game(ana, beto, clock={"turn_seconds": None})
    stale_room = ana.create()
    Api.guest("Passer-by")
    Api.guest("Only made a room").create()
    Api.guest("Careful").ok("POST", "/me/recovery-code/")
    wait(days=29)
    cleo.get("/me/")
    fresh_room = ana.create()
    clean_up()
    assert (Player.objects.count(), ana.see(stale_room)["status"]) == (6, "waiting")
    wait(days=2)
    clean_up()
    assert not Player.objects.filter(name="Passer-by").exists()
    assert Player.objects.count() == 5
    assert [ana.see(each)["status"] for each in (stale_room, fresh_room)] == [
        "cancelled",
        "waiting",
    ]
    wait(days=60)
    clean_up()
    assert not Player.objects.filter(name="Only made a room").exists()
    assert "turn" not in ana.notices()
    assert ana.see(game) == game


def test_a_deletion_that_is_cut_short_is_finished_by_housekeeping(wait, ana, beto, monkeypatch):
    def die(player):
        raise SystemExit

    game = start_game(ana, beto)
    with monkeypatch.context() as dying:
        dying.setattr(departures, "erase_from_tables", die)
        with pytest.raises(SystemExit):
            leaving.delete_account(Player.objects.get(public_id=ana.id))
    assert ana.refused("GET", "/me/") == "401 not_authenticated"
    wait(minutes=6)
    housekeeping.clean_up()
    seen = beto.see(game)
    assert (seen["status"], seen["seats"][0]["name"]) == ("finished", "Deleted player")
    assert not Departure.objects.exists()


def test_my_tables_name_goes_from_a_rematch_made_after_the_clock_was_set_back(
    zuleika, beto, time_machine
):
    time_machine.shift(-3600)
    rematch = beto.do(zuleika.over, "rematch")
    leaving.delete_account(Player.objects.get(public_id=zuleika.id))
    assert (rematch["name"], beto.see(rematch)["name"]) == ("Zuleika's table", "Table")
