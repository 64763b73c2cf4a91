"""Plans on the page, without JavaScript."""

from tests.support.api import at
from tests.support.dice import load_cups


def rungs(visitor, face):
    row = visitor.page.select(".rungs")[face - 1]
    return [(rung.text, *rung["class"]) for rung in row.select("p i") if rung.text]


def test_a_plan_is_one_tap_and_then_a_picture_with_an_example(beto, betos, game):
    load_cups(game, None, "15556")
    betos.open_table(game).press("Normal")
    assert betos.text("[aria-pressed=true]") == "Normal"
    assert betos.text(".example") == (
        "If Ana says five sixes, you will say six fives. If Ana says six sixes, you will call Dudo."
    )
    assert rungs(betos, 6)[4:] == [("5", "raise"), ("6", "doubt"), ("7", "doubt"), ("8+", "doubt")]
    assert betos.values(".rungs p", "aria-label")[5] == "Sixes: raise on 1 to 5, doubt on 6 to 10."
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
    assert rungs(betos, 3)[:2] == [("1", "raise"), ("2", "doubt")]
    assert betos.text("[aria-pressed=true]") == ""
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
