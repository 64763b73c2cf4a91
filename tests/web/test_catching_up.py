"""What a player is shown after time away, and what an open page is sent."""

import gzip
from random import Random

import pytest

from games.actions import table
from tests.support.api import Api, play_out, start_game
from tests.support.pages import Visitor
from tests.support.scenes import bid_round_to, lose_a_die


def kinds(visitor):
    return [" ".join(line.get("class", ["link"])) for line in visitor.page.select("#story > li")]


def test_what_happened_since_i_last_looked_is_marked_once(ana, beto, betos, game):
    ana.move(game, "2x2")
    betos.open_table(game).press("Make this bid", move="3x2")
    assert "since" not in kinds(betos)
    ana.say(game, "really?")
    ana.move(game, "4x2")
    assert kinds(betos.open_table(game))[-4:] == ["bid mine", "since", "said", "bid"]
    assert kinds(betos.open_table(game))[-3:] == ["bid mine", "said", "bid"]


def test_missed_rounds_are_one_card_above_the_round_in_play(ana, beto, betos, cleo):
    players = [ana, beto, cleo]
    game = start_game(*players, rules={"dice": 3})
    betos.open_table(game)
    for _ in range(3):
        lose_a_die(cleo, game, players)
    ana.say(game, "poor Cleo")
    ana.move(game, "2x5")
    assert betos.open_table(game).text(".news") == "While you were away: 3 rounds. Cleo is out."
    assert betos.text("#missed .round") == "Round 1 Round 2 Round 3"
    assert not betos.page.select("#missed[open], #story .reveal")
    assert betos.text("#story > :is(.said, .bid)") == "Ana poor Cleo Ana: two fives"
    assert not betos.open_table(game).page.select("#missed, #story > .reveal")
    assert betos.text(".earlier details:not([open]) .round") == "Round 3"


def test_a_reveal_that_cost_me_is_shown_however_long_ago_it_was(ana, beto, betos, cleo):
    players = [ana, beto, cleo]
    game = start_game(*players, preset="liars_dice")
    betos.open_table(game)
    for loser in (beto, ana, ana, ana, ana, cleo, cleo):
        lose_a_die(loser, game, players)
    assert betos.open_table(game).text(".news") == "While you were away: 7 rounds. You lost a die."
    assert betos.text("#missed[open] .past[open] .round") == "Round 1"
    assert betos.text(".past[open] .verdict b") == "Beto bid too high and loses a die."


def test_a_player_knocked_out_by_bots_is_shown_that_reveal(wait, ana, anas):
    game = ana.create(rules={"dice": 1})
    for _ in range(5):
        ana.do(game, "bots", level="normal")
    anas.open_table(ana.do(game, "start"))
    ana.move(game, "6x1")
    wait(seconds=0)
    wait(minutes=2)
    assert "You are out." in anas.open_table(game).text(".news")
    assert anas.text("#missed[open] .past[open] .verdict b") == "Ana bid too high and loses a die."


def test_a_page_left_open_over_a_reveal_is_loaded_afresh(wait, ana, beto, betos, game):
    betos.open_table(game)
    lose_a_die(ana, game, [ana, beto])
    wait(minutes=2)
    assert betos.poll()["HX-Redirect"] == f"/t/{game['id']}/"


@pytest.mark.parametrize("offline_for", [0, 64])
def test_a_reveal_in_an_answer_that_never_reached_the_page_is_still_news(
    wait, ana, beto, betos, cleo, offline_for
):
    players = [ana, beto, cleo]
    game = start_game(*players, preset="liars_dice")
    betos.open_table(game)
    lose_a_die(beto, game, players)
    assert "Beto" in betos.poll().text
    for loser in (ana, cleo) * 4:
        lose_a_die(loser, game, players)
    wait(seconds=offline_for)
    assert betos.poll()["HX-Redirect"] == f"/t/{game['id']}/"
    assert betos.open_table(game).text(".news") == "While you were away: 9 rounds. You lost a die."
    assert (
        betos.text("#missed[open] .past[open] .verdict b") == "Beto bid too high and loses a die."
    )


def test_an_old_tab_does_not_make_news_of_what_i_saw_in_another(wait, ana, beto, betos, game):
    betos.open_table(game)
    lose_a_die(beto, game, [ana, beto])
    old_tab = betos.values("#live", "data-stamp")[0]
    assert "Beto bid too high" in betos.open_table(game).text(".verdict")
    wait(minutes=2)
    assert betos.poll(old_tab)["HX-Redirect"] == f"/t/{game['id']}/"
    assert not betos.open_table(game).page.select("#missed")


def test_a_newcomer_opens_against_the_bots(wait, monkeypatch):
    monkeypatch.setattr(table, "chance", Random(1))
    for _ in range(4):
        newcomer = Visitor().open("/").press("Play the bots now")
        wait(seconds=0)
        assert newcomer.open(newcomer.address).text(".standing h2") == "You open"


def test_my_games_do_not_spoil_a_reveal(ana, beto, betos, game):
    ended = play_out(game, [ana, beto])
    assert betos.open("/").text(".game .state") == "The cups were lifted. Have a look."
    assert betos.text("#my-games h2") == "Just ended"
    betos.open_table(game)
    assert betos.open("/").text(".game .state") == ["Ana won", "You won"][ended["winner"]]


def test_talk_and_other_tables_never_redraw_a_picker(ana, beto, anas, game):
    anas.open_table(game)
    beto.say(game, "hurry up")
    start_game(ana, beto)
    update = anas.poll().text
    assert "hurry up" in update
    assert "1 more table" in update
    assert 'id="hand"' not in update


def test_a_page_too_far_behind_is_loaded_afresh(ana, beto, betos, game):
    betos.open_table(game)
    play_out(game, [ana, beto])
    assert betos.poll()["HX-Redirect"] == f"/t/{game['id']}/"


def test_even_a_large_update_is_under_four_kilobytes(ana, anas):
    players = [ana, *(Api.guest(f"Player with long name {n}") for n in range(5))]
    ana.ok("PATCH", "/me/", {"odds_hint": True, "language": "es"})
    game = start_game(*players, preset="strict")
    anas.open_table(game)
    for loser in (players[3], players[1]):
        lose_a_die(loser, game, players)
    bid_round_to(ana, game, players, at_least=8)
    update = anas.poll().content
    assert (update.count(b'class="reveal'), b'id="confirm"' in update) == (2, True)
    assert len(gzip.compress(update, 6)) < 4000


def test_next_table_is_the_most_urgent_other_one(ana, beto, anas):
    slow, urgent, here = (start_game(ana, beto, clock={"turn_seconds": s}) for s in (900, 600, 60))
    assert anas.open_table(here).text("#elsewhere") == "Your turn at 2 more tables"
    assert anas.follow("2 more tables").address == f"/t/{urgent['id']}/"
    ana.move(here, "2x2")
    anas.press("Make this bid", move="2x2").follow("Next table")
    assert anas.address == f"/t/{slow['id']}/"
    assert "Next table" not in anas.press("Make this bid", move="2x2").text()
    assert anas.open("/next/").address == "/"


def test_a_spectator_is_shown_no_talk(ana, beto):
    game = start_game(ana, beto, visibility="public")
    ana.say(game, "between us")
    for route in ((), ("replay",)):
        assert "between us" not in Visitor().open_table(game, *route).text()


def test_whoever_forfeited_is_told_why_however_late_they_come(wait, ana, beto, betos, cleo):
    game = start_game(ana, beto, cleo, clock={"turn_seconds": 60, "on_timeout": "forfeit"})
    ana.move(game, "2x2")
    wait(seconds=61)
    ana.do(game, "resign")
    wait(minutes=30)
    assert "Beto ran out of time and forfeits." in betos.open_table(game).text(
        "#missed .past[open]"
    )
