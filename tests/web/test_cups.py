"""A visit to a table that is dealt all at once, with no JavaScript."""

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.api import Api, start_game
from tests.support.at_once import deal_at_once, move_in, play_cups, play_round, round_of
from tests.support.pages import Visitor


@pytest.fixture
def week(wait, ana, beto):
    return deal_at_once(ana, beto, rounds=4)


def cup_on_screen(visitor):
    dice = [int(each["class"][1][1]) for each in visitor.page.select(".my-dice .die")]
    return int(visitor.values("#hand [name=round]")[0]), dice


def test_the_cups_come_first_and_then_the_reveals_and_the_score(ana, anas, beto, week):
    play_cups(beto, week)
    assert "4 cups wait for you" in anas.open("/").text("#my-games")
    anas.follow("Ana's table")
    played = []
    for waiting in ("4 cups wait", "3 cups wait", "2 cups wait", "1 cup waits"):
        assert anas.text("#strip b") == f"{waiting} for you"
        assert not anas.page.select(".reveal")
        number, dice = cup_on_screen(anas)
        assert dice == round_of(ana, week, number)["you"]["dice"]
        played.append(number)
        anas.press("Call Dudo") if number % 2 == 0 else anas.press("Make this bid", move="2x2")
    assert played == [1, 3, 2, 4]
    assert anas.text("#missed[open] .news").startswith("2 rounds have ended.")
    assert anas.text("#missed .round") == "Round 2 Round 4"
    taken = sorted(seat["matchsticks"] for seat in ana.see(week)["seats"])
    assert anas.text(".score-card .sticks") == " ".join(map(str, taken))
    assert [each["class"] for each in anas.page.select("#strip a")] == [["theirs"], ["over"]] * 2
    assert not anas.open_table(week).page.select("#missed, .my-dice")


def test_a_move_elsewhere_neither_redraws_nor_changes_the_cup_on_screen(anas, beto, week):
    anas.open_table(week)
    form = anas.fill("Make this bid", move="2x2")
    play_cups(beto, week)
    update = BeautifulSoup(anas.poll().content, "html.parser")
    assert "4 cups wait for you" in update.select_one("#strip").text
    assert not update.select("#hand, #story li")
    assert "had moved on" not in anas.send(*form).text()


def test_a_form_for_a_cup_that_has_timed_out_is_played_in_no_round(wait, ana, anas, week):
    form = anas.open_table(week).fill("Make this bid", move="6x6")
    wait(days=1)
    assert "had moved on" in anas.send(*form).text()
    assert all(each["stand_in"] for each in ana.events(week, "bid"))


def test_any_round_can_be_looked_at_and_planned_for(ana, anas, week):
    anas.open_table(week).follow("All rounds").follow("Round 4")
    assert cup_on_screen(anas) == (4, round_of(ana, week, 4)["you"]["dice"])
    assert anas.poll().status_code == 204
    anas.press("Normal").follow("Change").press("Use this plan")
    assert cup_on_screen(anas)[0] == 4
    planned = [each["number"] for each in ana.see(week)["open_rounds"] if each["you"]["plan"]]
    assert planned == [4]


def test_a_spectator_sees_the_score_and_any_rounds_bids_but_no_cup(ana, stranger, week):
    ana.do(week, "moves", **move_in(round_of(ana, week, 3), "2x5"))
    stranger.open(f"/t/{week['id']}/?invite={week['invite']}").follow("Round 3")
    assert "two fives" in stranger.text(".standing")
    assert not stranger.page.select(".my-dice, .lifted")


def test_one_round_after_another_speaks_of_matchsticks_and_never_of_lost_dice(ana, anas, beto):
    game = start_game(ana, beto, rules={"rounds": 4})
    play_round(game, [ana, beto], 1)
    beto.move(game, "2x2")
    page = anas.open_table(game).text()
    assert "Round 2 of 4" in page
    assert "Beto takes a matchstick" in anas.text(".dudo")
    assert " lose" not in page + anas.open_table(game, "about").text(".rules").replace(
        "loses a round", ""
    )


def test_a_table_page_runs_as_many_queries_with_eighteen_open_rounds_as_with_one(db):
    players = [Api.guest(name) for name in "ABCDEF"]
    visitor, game = Visitor.signed_in_as(players[0]), deal_at_once(*players)

    def queries():
        visitor.open_table(game)
        with CaptureQueriesContext(connection) as captured:
            assert b'id="bid"' in visitor.client.get(f"/t/{game['id']}/").content
        return len(captured)

    with_eighteen = queries()
    for number in range(2, 19):
        play_round(game, players, number)
    assert queries() == with_eighteen


def test_many_reveals_are_each_told_and_the_podium_explains_a_tie(ana, anas, beto):
    game = deal_at_once(ana, beto, rounds=8, rules={"wilds": False})
    for number in range(1, 9):
        opener, doubter = (ana, beto) if number % 2 else (beto, ana)
        opener.do(game, "moves", **move_in(round_of(opener, game, number), "6x6"))
        doubter.do(game, "moves", **move_in(round_of(doubter, game, number)))
    # Her own four calls are staged, and then the first two that cost her.
    staged = anas.open_table(game).text("#missed .round")
    assert staged == "Round 1 Round 2 Round 3 Round 4 Round 6 Round 8"
    told = [gap.text.split()[:6] for gap in anas.page.select("#missed .gap")]
    assert told == [f"Round {number}: Ana bid too high".split() for number in (5, 7)]
    assert anas.text(".result h2") == "You share first place!"
    assert anas.text(".result .tally") == "Rounds won, which break a tie Ana 4 Beto 4"
