"""The front page, talk, the replay, the lobby and the odds, all without JavaScript."""

import json

import pytest

from games.models import OpenRound
from tests.support.api import at, start_game
from tests.support.dice import load_cups
from tests.support.scenes import lose_a_die


def test_one_tap_on_the_front_page_starts_a_game_against_bots(stranger):
    form = stranger.open("/").fill("Play the bots now")
    stranger.send(*form).send(*form)
    assert len(stranger.page.select(".my-dice .die")) == 5
    assert stranger.text("#seats b") == "Guest bot Cuy bot Puma"
    assert OpenRound.objects.get().deadline is None


def test_whoever_played_the_bots_is_still_asked_a_name_by_a_friend(ana, stranger):
    game = ana.create()
    stranger.open("/").press("Play the bots now").open(f"/join/{game['invite']}")
    stranger.press("Take a seat", player_name="Beto")
    assert ana.see(game)["seats"][1]["name"] == "Beto"


def test_talk_taunts_and_notes(ana, anas, betos, game):
    anas.open_table(game).press("Send", text="hola").press("I never lie")
    anas.press("Save", notes="\nwatch Beto")
    assert anas.page.textarea.text.strip() == "watch Beto"
    assert "New table talk" in betos.open("/").text(".game")
    assert betos.open_table(game).text(".said") == "Ana hola Ana I never lie"
    assert "New table talk" not in betos.open("/").text(".game")


def test_text_that_is_refused_is_handed_back(ana, anas, game):
    anas.open_table(game).press("Save", notes="long thoughts \u202e")
    assert (anas.status, anas.text(".error")) == (400, "Remove the hidden character U+202E.")
    assert anas.text("textarea").startswith("long thoughts")
    anas.press("Try again", notes="long thoughts")
    assert ana.get(at(game, "notes")) == {"notes": "long thoughts"}


def test_a_rematch_is_one_tap_for_each_player(ana, anas, betos, game):
    ana.do(game, "resign")
    assert "not here yet" in anas.open_table(game).press("Rematch").text(".chairs")
    assert anas.text(".tally") == "Wins in 1 game Beto 1 Ana 0"
    betos.open("/").follow("A rematch is waiting for you").press("Join the rematch")
    assert (betos.address, len(betos.page.select(".my-dice .die"))) == (anas.address, 5)


def test_the_replay_shows_each_revealed_round_and_not_the_one_in_play(ana, beto, betos, game):
    beto.say(game, "good luck")
    lose_a_die(ana, game, [ana, beto])
    betos.open_table(game, "about").follow("Replay")
    assert len(betos.page.select(".cups .die")) == 10
    assert "good luck" in betos.text(".story")
    assert "have not been lifted" in betos.follow("Next").text()
    assert not betos.page.select(".cups")
    for number in ("0", "3", "9" * 30):
        assert betos.open_table(game, "replay", number).status == 404


def test_the_replay_can_be_saved(ana, anas, game):
    saved = anas.open_table(game, "replay").follow("Save as JSON").response
    assert json.loads(saved.content) == ana.get(at(game, "export"))
    assert saved["Content-Disposition"] == f'attachment; filename="dudo-{game["id"]}.json"'
    text = anas.open_table(game, "replay").follow("Save as text").response
    assert (text["Content-Type"], text["X-Content-Type-Options"]) == (
        "text/plain; charset=utf-8",
        "nosniff",
    )


def test_a_stranger_joins_or_watches_from_the_lobby(ana, beto, anas, stranger):
    assert "No public tables" in stranger.open("/lobby/").text()
    anas.open("/lobby/").follow("Open a public table").press("Create table", name="Open")
    start_game(ana, beto, name="Live", visibility="public")
    assert "You are watching" in stranger.open("/lobby/").follow("Live").text()
    stranger.open("/lobby/").follow("Open").press("Take a seat", player_name="Cleo")
    assert stranger.text(".chairs bdi") == "Ana Cleo"


@pytest.mark.parametrize("allowed", [True, False])
def test_the_odds_hint_needs_both_the_player_and_the_table(ana, beto, betos, allowed):
    game = start_game(ana, beto, rules={"dice": 2}, hints=allowed)
    load_cups(game, "66", "14")
    ana.move(game, "3x4")
    assert "%" not in betos.open_table(game).text()
    if allowed:
        betos.open_table(game, "about").press("Show me the odds")
        assert betos.text(".odds") == "Bid true: 56%"
        assert betos.values("[value='4x4']", "data-chance") == ["11%"]
    else:
        beto.ok("PATCH", "/me/", {"odds_hint": True})
        assert "%" not in betos.open_table(game).text()
        assert not betos.page.select("[data-chance]")


@pytest.mark.parametrize(
    ("query", "figures"),
    [
        ("dice=4&cup=1,+4&quantity=3&face=4&wild=on", "56% 44% 2.7"),
        ("dice=4&cup=14&quantity=2&face=4", "31% 28% 1.3"),
        ("dice=4&cup=14&quantity=2&face=1&wild=on", "31% 28% 1.3"),
        ("dice=30&cup=33345&quantity=30&face=3&wild=on", "0% 0% 11.3"),
        ("dice=30&cup=&quantity=1&face=3&wild=on", ">99% <1% 10.0"),
        ("dice=2&cup=55&quantity=2&face=5", "100% 100% 2.0"),
    ],
)
def test_the_odds_calculator(stranger, query, figures):
    assert stranger.open(f"/odds/?{query}").text(".figures dd") == figures
    assert stranger.page.select(".chart rect.enough")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("dice=4&cup=17&quantity=1", "each from 1 to 6"),
        ("dice=2&cup=123&quantity=1", "Count your own dice too"),
        ("dice=4&quantity=5", "only 4 dice"),
        ("dice=1e99&quantity=1", "Dice on the table"),
    ],
)
def test_the_calculator_names_what_is_wrong(stranger, typed, cause):
    assert cause in stranger.open(f"/odds/?{typed}&face=2").text(".error")


def test_players_pages_have_a_strict_security_policy(stranger):
    for address in ("/", "/rules/", "/account/sign-in/email/", "/nowhere/"):
        policy = stranger.open(address).response["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe-" not in policy
