"""A plan's claim, opening and talk, and who may know that it made a move."""

from datetime import datetime

import pytest

from games.models import OpenRound
from tests.support.api import at, start_game
from tests.support.at_once import cups_of, deal_at_once
from tests.support.dice import deal_cups, load_cups
from tests.support.pages import Visitor


def plan(player, game, **body):
    return player.ok("PUT", at(game, "plan"), {"round": 1, **body})["you"]["plan"]


def last_bid(player, game):
    bid = player.see(game)["round"]["bids"][-1]
    return f"{bid['quantity']}x{bid['face']}"


@pytest.mark.parametrize(
    ("body", "said", "reply"),
    [
        ({"raise_up_to": {"2": 4, "5": 6}}, "3x3", "3x5"),
        ({"raise_up_to": {"2": 4, "5": 6}, "claim": 2}, "3x3", "4x2"),
        ({"raise_up_to": {"2": 4, "5": 6}, "claim": 2}, "4x3", "4x5"),
        ({"style": "careful", "claim": 6}, "2x3", "2x6"),
        ({"style": "bold", "claim": 2}, "3x3", "4x2"),
    ],
)
def test_it_raises_on_its_claim_while_that_is_within_its_limit(
    wait, ana, beto, game, body, said, reply
):
    load_cups(game, None, "34555")
    plan(beto, game, **body)
    ana.move(game, said)
    wait(minutes=1)
    assert last_bid(ana, game) == reply


def test_an_opening_is_bid_and_an_illegal_one_is_refused(wait, ana, beto):
    game = start_game(ana, beto, rules={"least_opening": "quarter"})
    low = {"round": 1, "opening": {"quantity": 2, "face": 4}}
    assert ana.refused("PUT", at(game, "plan"), low) == "400 invalid"
    assert "opens on at least 3 fours" in ana.problem["errors"]["opening"][0]
    assert plan(ana, game, opening={"quantity": 3, "face": 4})["words"].startswith(
        "Open with three"
    )
    wait(minutes=1)
    assert last_bid(beto, game) == "3x4"


def test_its_talk_is_posted_once_when_it_first_moves(wait, ana, beto, game):
    plan(beto, game, raise_up_to={"6": 9}, say="Sixes everywhere")
    wait(minutes=1)
    assert ana.get(at(game, "chat"))["results"] == []
    for bid in ("1x2", "2x2"):
        ana.move(game, bid)
        wait(minutes=1)
    [said] = ana.get(at(game, "chat"))["results"]
    assert (said["player"], said["text"], last_bid(ana, game)) == (
        beto.id,
        "Sixes everywhere",
        "2x6",
    )


def test_a_mute_silences_the_talk_and_not_the_plan(wait, mod, ana, beto, game):
    plan(beto, game, raise_up_to={"6": 9}, say="Rude")
    assert mod.sanction(beto, "mute", days=1) == ""
    assert beto.refused("PUT", at(game, "plan"), {"round": 1, "say": "Ruder"}) == "403 forbidden"
    ana.move(game, "1x2")
    wait(minutes=1)
    assert (ana.get(at(game, "chat"))["results"], last_bid(ana, game)) == ([], "1x6")


def test_its_moves_are_secret_until_the_reveal_and_then_its_owners_bluffs(
    wait, mod, ana, beto, game
):
    deal_cups(game, "22334", "22334")
    plan(beto, game, claim=6, raise_up_to={"6": 9})
    ana.move(game, "4x2")
    wait(minutes=1)
    page = Visitor.signed_in_as(ana).open_table(game)

    def others_view():
        answers = [ana.get(at(game, *route)) for route in ((), ("events",), ("export",), ("plan",))]
        pages = [page.open_table(game, *route).text("main") for route in ((), ("replay",))]
        return answers, pages, mod.read(f"/admin/games/game/{game['id']}/change/")

    by_plan, [marks] = others_view(), OpenRound.objects.values_list("planned", flat=True)
    assert [each["by"] for each in beto.get(at(game, "plan"))["done"]] == ["plan"]
    OpenRound.objects.update(planned=[])
    assert others_view() == by_plan
    OpenRound.objects.update(planned=marks)

    reveal = ana.move(game, "dudo")["last_reveal"]
    assert reveal["planned"] == [ana.events(game, "bid")[1]["seq"]]
    assert "Beto bid too high" in ana.events(game, "reveal")[0]["text"]
    assert page.open_table(game, "replay").text(".bid small") == "plan"
    ana.do(game, "resign")
    assert ana.get(f"/players/{beto.id}/")["bluffs"] == {"count": 1, "of": 1}


def test_the_stand_ins_move_is_neither_praised_nor_blamed(wait, ana, beto, game):
    deal_cups(game, "23346", "23446")
    ana.move(game, "3x5")
    beto.move(game, "4x5")
    wait(days=1)
    [reveal] = ana.events(game, "reveal")
    assert (reveal["stand_in"], reveal["stand_in_lost"]) == (True, False)
    beto.do(game, "resign")
    [remark] = [each for each in ana.get(at(game, "coach"))["remarks"] if each["by_stand_in"]]
    assert remark["text"] == "The stand-in made this move."


def test_a_round_that_the_stand_in_lost_is_told_as_its_loss(wait, ana, beto, game):
    wait(days=1)
    face = ana.see(game)["round"]["bids"][0]["face"]
    load_cups(game, *[("23" if face > 3 else "56")[0] * 5] * 2)
    assert beto.move(game, "dudo")["last_reveal"]["stand_in_lost"]
    assert ana.events(game, "reveal")[0]["text"].endswith(
        "The stand-in bid too high, so Ana loses a die."
    )


def test_its_talk_is_timed_before_its_move_as_by_hand(wait, ana, beto, game):
    plan(beto, game, raise_up_to={"6": 9}, say="Sixes!")
    ana.move(game, "1x2")
    wait(minutes=1)
    [said], bid = ana.get(at(game, "chat"))["results"], ana.events(game, "bid")[-1]
    gap = datetime.fromisoformat(bid["at"]) - datetime.fromisoformat(said["at"])
    assert gap.total_seconds() > 1


def test_the_lie_that_won_a_round_is_told_beside_the_call(wait, ana, beto, game):
    deal_cups(game, "22334", "22334")
    plan(beto, game, claim=6, raise_up_to={"6": 8}, doubt_above={"6": 8})
    for bid in ("7x2", "9x6"):
        ana.move(game, bid)
        wait(minutes=1)
    assert [each["text"] for each in beto.get(at(game, "plan"))["done"]] == [
        "Round 1: Your plan said seven sixes. It was not true, and nobody doubted it.",
        "Round 1: Your plan called Dudo. Ana bid too high and loses a die.",
    ]


def test_a_claim_with_no_limit_is_not_said_to_be_pushed(beto, game):
    assert plan(beto, game, claim=6)["words"] == "Always ask me."


def test_the_box_at_the_table_keeps_a_chosen_opening_and_posts_a_line_once(wait, ana, beto, game):
    opening = {"quantity": 4, "face": 3}
    plan(ana, game, style="normal", claim=6, opening=opening, say="Hola")
    page = Visitor.signed_in_as(ana).open_table(game)
    page.press("Bold")
    kept = ana.see(game)["you"]["plan"]
    assert (kept["style"], kept["opening"], kept["say"]) == ("bold", opening, "Hola")
    wait(minutes=1)
    page.press("Careful")
    assert ana.see(game)["you"]["plan"]["say"] == ""


def test_a_cup_does_not_use_up_the_news_of_a_plans_move(wait, ana, beto):
    game = deal_at_once(ana, beto)
    first = cups_of(ana, game)[0]["number"]
    plan(ana, game, round=first, opening={"quantity": 2, "face": 3})
    wait(minutes=1)
    page = Visitor.signed_in_as(ana).open_table(game)
    assert "Your plan said two threes" in page.open_table(game, "?round=0").text(".in-my-name")
