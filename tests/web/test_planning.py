"""Plans on the page, without JavaScript."""

from tests.support.api import at, start_game
from tests.support.dice import load_cups


def rungs(visitor, face):
    row = visitor.follow("Change").page.select(".rungs")[face - 1]
    return [(rung.text, *rung["class"]) for rung in row.select("p i") if rung.text]


def test_a_plan_is_a_face_and_how_far_and_answers_with_one_true_example(wait, ana, betos, game):
    load_cups(game, None, "15556")
    betos.open_table(game)
    assert betos.values("[name=claim]", "aria-label")[3:] == [
        "fours: you hold 1",
        "fives: you hold 4",
        "sixes: you hold 2",
    ]
    betos.press("Normal", claim="2")
    assert (betos.text("[aria-pressed=true]"), betos.values("[name=claim][checked]")) == (
        "Normal",
        ["2"],
    )
    assert betos.text(".example") == "If Ana says three twos, you will say four twos."
    assert not betos.page.select(".rungs")
    ana.move(game, "3x2")
    wait(minutes=1)
    assert ana.see(game)["round"]["bids"][-1] == {"seat": 1, "quantity": 4, "face": 2}


def test_every_bid_is_there_for_those_who_ask(betos, game):
    load_cups(game, None, "15556")
    betos.open_table(game).press("Normal")
    assert rungs(betos, 6)[4:] == [("5", "raise"), ("6", "doubt"), ("7", "doubt"), ("8+", "doubt")]
    assert betos.values(".rungs p", "aria-label")[5] == "Sixes: raise on 1 to 5, doubt on 6 to 10."
    betos.follow("Back")
    assert betos.press("Careful").text("[aria-pressed=true]") == "Careful"
    assert not betos.press("Drop it").page.select(".is-set")


def test_it_is_offered_straight_after_my_own_move(anas, game):
    assert not anas.open_table(game).page.select(".plan")
    assert anas.press("Make this bid", move="2x2").values("[name=style]") == [
        "careful",
        "normal",
        "bold",
    ]


def test_the_ladder_is_changed_face_by_face(beto, betos, game):
    betos.open_table(game).press("Bold").follow("Change").press("Use this plan", doubt_3="1")
    assert betos.text("[aria-pressed=true]") == ""
    assert rungs(betos, 3)[:2] == [("1", "raise"), ("2", "doubt")]
    assert beto.see(game)["you"]["plan"]["doubt_above"]["3"] == 1


def test_a_plan_can_ask_before_a_risky_raise(betos, game):
    load_cups(game, None, "22334")
    betos.open_table(game, "plan").press("Use this plan", doubt_6="8", asks="on")
    assert ("8", "ask") in rungs(betos, 6)


def test_a_plan_is_seen_changed_and_dropped_during_its_delay(wait, ana, beto, betos, game):
    load_cups(game, None, "15556")
    betos.open_table(game).press("Normal")
    ana.move(game, "3x4")
    assert "Your plan will answer in a moment." in betos.open_table(game).text()
    assert betos.text(".example") == "Ana said three fours, so you will say three fives."
    betos.follow("Change").press("Use this plan", doubt_4="2")
    assert betos.text(".example") == "Ana said three fours, so you will call Dudo."
    assert betos.press("Drop it").page.select("#bid")


def test_an_editor_left_open_past_its_round_changes_nothing(ana, beto, betos, game):
    betos.open_table(game, "plan")
    ana.move(game, "2x2")
    beto.move(game, "dudo")
    assert "The table had moved on" in betos.press("Use this plan").text(".toast")
    assert beto.see(game)["you"]["plan"] is None


def test_a_form_that_spells_out_every_limit_still_works(beto, betos, game):
    address, fields = betos.open_table(game).fill("Normal")
    del fields["style"]
    betos.send(address, fields | {"raise_3": "4", "otherwise": "dudo"})
    assert beto.get(at(game, "plan"))["plan"]["words"] == "Raise up to 4 threes. Otherwise doubt."


def test_on_my_own_turn_a_plan_opens_for_me_and_talks(wait, ana, anas, beto, game):
    anas.open_table(game).follow("Plan").press("Bold", claim="6", say=" Sixes,  <b>honest</b> ")
    assert anas.text(".example") == "You will open with one six."
    anas.follow("Change").press("Careful", opening="3x4")
    wait(minutes=1)
    assert beto.see(game)["round"]["bids"] == [{"seat": 0, "quantity": 3, "face": 4}]
    assert "<b>honest</b>" in anas.open_table(game).text(".said")


def test_a_live_table_offers_no_plan(ana, anas, beto, betos):
    game = start_game(ana, beto, pace="evening")
    for visitor in (anas, betos):
        assert not visitor.open_table(game, "plan").page.select(".plan, [href*='/plan/']")


def test_on_coming_back_i_am_told_what_was_done_in_my_name(wait, ana, beto, betos, game):
    load_cups(game, "22334", "22334")
    betos.open_table(game).press("Bold", claim="6")
    ana.move(game, "1x2")
    wait(minutes=1)
    ana.move(game, "2x2")
    beto.ok("DELETE", at(game, "plan"))
    beto.move(game, "calza")
    wait(minutes=5)
    assert betos.open_table(game).text(".in-my-name p") == (
        "Round 1: Your plan said one six. It was not true, and nobody doubted it. "
        "Beto missed and loses a die."
    )
    assert not betos.open_table(game).page.select(".in-my-name")
    wait(days=1)
    assert betos.open_table(game).text(".in-my-name p").startswith("Round 2: The stand-in said")
