from datetime import UTC, datetime
from urllib.parse import unquote

import pytest

from games.bots.puzzles import puzzle
from games.engine.moves import code_of
from games.wording.chances import percent
from tests.support.dice import everything_stored
from tests.support.pages import Visitor

pytestmark = pytest.mark.usefixtures("wait")

TODAY = 35


def best(number=TODAY):
    return code_of(puzzle(number).best.move)


def wrong(number=TODAY):
    return next(code for code in puzzle(number).choices if code != best(number))


def answer(player, move=None, number=None):
    number = number or player.get("/puzzles/today/")["number"]
    return player.ok("POST", f"/puzzles/{number}/answer/", {"move": move or best(number)})


def test_everyone_gets_the_same_puzzle_and_only_their_own_answer_opens_it(ana, beto):
    before = beto.get("/puzzles/today/")
    assert (before["number"], before["day"], before["solution"]) == (TODAY, "2027-01-04", None)
    assert ana.get(f"/puzzles/{TODAY}/") == before
    solution = answer(ana, wrong())["solution"]
    assert (solution["yours"], solution["best"], solution["is_best"]) == (wrong(), best(), False)
    assert solution["choices"][0]["move"] == best()
    assert percent(solution["choices"][0]["winning"]) in solution["explanation"][-1]
    assert beto.get("/puzzles/today/") == before


def test_the_page_holds_nothing_of_the_solution_until_a_stranger_answers():
    visitor = Visitor().open("/").follow("Today's puzzle")
    assert "%" not in visitor.text("main")
    assert len({tuple(each.attrs) for each in visitor.page.select("[name=move]")}) == 1
    assert visitor.values("[name=move]") == list(puzzle(TODAY).choices)
    visitor.press("Answer", move=best())
    assert visitor.text("#solution h2") == "You found the best move"
    assert visitor.text("#record dd") == "1 1/1"
    assert "Answered. Come back tomorrow. 1 day in a row." in visitor.open("/").text()


def test_the_first_answer_stands_against_a_second_tab(ana):
    visitor = Visitor.signed_in_as(ana).open("/puzzle/")
    second_tab = visitor.fill("Answer", move=best())
    visitor.press("Answer", move=wrong()).send(*second_tab)
    assert "your first answer stands" in visitor.text("#toasts")
    assert visitor.text("#solution h2").startswith("The best move is")
    assert answer(ana, f" {wrong().upper()} ")["record"] == {"streak": 1, "answered": 1, "best": 0}
    assert ana.refused("POST", f"/puzzles/{TODAY}/answer/", {"move": best()}) == "409 wrong_status"


@pytest.mark.parametrize("move", ["", "pika", "1x9", "dos treses"])
def test_a_move_that_is_not_on_offer_spends_no_try_and_makes_no_guest(ana, move):
    ana.get("/puzzles/today/")  # A token's first use is stored.
    visitor, before = Visitor().open("/puzzle/"), everything_stored()
    assert visitor.press("Answer", move=move).status == 400
    assert visitor.text(".error") == "Choose one of the moves on offer."
    assert ana.refused("POST", f"/puzzles/{TODAY}/answer/", {"move": move}) == "400 invalid"
    assert everything_stored() == before


def test_it_turns_over_at_the_players_midnight(ana, beto, time_machine):
    ana.ok("PATCH", "/me/", {"time_zone": "America/Lima"})
    beto.ok("PATCH", "/me/", {"time_zone": "Pacific/Auckland"})
    time_machine.move_to(datetime(2027, 1, 5, 4, 59, tzinfo=UTC), tick=False)
    assert [each.get("/puzzles/today/")["number"] for each in (ana, beto)] == [TODAY, TODAY + 1]
    tomorrow = f"/puzzles/{TODAY + 1}/"
    assert ana.refused("GET", tomorrow) == "404 not_found"
    assert ana.refused("POST", f"{tomorrow}answer/", {"move": "dudo"}) == "404 not_found"
    visitor = Visitor.signed_in_as(ana).open(f"/puzzle/{TODAY + 1}/")
    assert visitor.text("h1").startswith(f"Puzzle {TODAY} ")
    assert "not out yet" in visitor.text("#toasts")
    assert [visitor.open(f"/puzzle/{each}/").status for each in (0, 10**30)] == [404, 404]
    time_machine.shift(60)
    assert ana.get("/puzzles/today/")["number"] == TODAY + 1


def test_a_streak_counts_days_in_a_row_and_the_archive_cannot_mend_it(ana, wait):
    answer(ana)
    wait(days=1)
    assert ana.get("/puzzles/today/")["record"]["streak"] == 1
    assert answer(ana, wrong(TODAY + 1))["record"]["streak"] == 2
    wait(days=2)
    assert answer(ana, number=TODAY + 2)["record"]["streak"] == 0
    assert answer(ana)["record"] == {"streak": 1, "answered": 4, "best": 3}


def test_the_archive_lists_every_puzzle_once_with_how_it_went(ana, wait):
    answer(ana, number=1)
    answer(ana, wrong(2), number=2)
    wait(days=30)
    first = ana.get("/puzzles/")
    rest = ana.get("/puzzles/?" + first["next"].partition("?")[2])
    listed = first["results"] + rest["results"]
    assert [each["number"] for each in listed] == list(range(TODAY + 30, 0, -1))
    assert ([each["is_best"] for each in listed[-3:]], rest["next"]) == ([None, False, True], None)
    visitor = Visitor.signed_in_as(ana).open("/puzzles/").follow("Older").follow("Older")
    assert visitor.text(".menu").endswith("Puzzle 2 2 Dec Not solved Puzzle 1 1 Dec Solved")
    assert "Older" not in visitor.text()


def test_a_shared_result_is_the_same_whatever_was_answered(ana, beto):
    misses = [code for code in puzzle(TODAY).choices if code != best()]
    shared = {
        answer(ana, misses[0])["solution"]["share"],
        answer(beto, misses[1])["solution"]["share"],
    }
    assert shared == {f"Dudo puzzle {TODAY}: ❌ It fooled me. Can you solve it?"}
    [link] = Visitor.signed_in_as(ana).open("/puzzle/").values("a.tell", "href")
    sentence, _, address = unquote(link).partition("text=")[2].rpartition(" ")
    assert {sentence} == shared
    assert Visitor().open(address).values("[name=move]") == list(puzzle(TODAY).choices)


def test_a_private_server_explains_the_answer_to_a_stranger_and_says_it_was_not_kept(settings):
    settings.SIGNUPS = "invite"
    visitor, before = Visitor().open("/puzzle/"), everything_stored()
    assert "was not kept" in visitor.press("Answer", move=best()).text(".note")
    assert visitor.text("#solution h2") == "You found the best move"
    assert everything_stored() == before


def test_a_merge_joins_two_streaks_and_keeps_the_accounts_own_answer(ana, wait):
    visitor = Visitor().open("/puzzle/").press("Answer", move=best())
    wait(days=1)
    visitor.open("/puzzle/").press("Answer", move=best(TODAY + 1))
    answer(ana, wrong(TODAY + 1))
    code = ana.ok("POST", "/me/transfer-code/")["code"]
    visitor.open("/account/sign-in/").press("Sign in", code=code).press("Yes, move")
    assert ana.get("/puzzles/today/")["record"] == {"streak": 2, "answered": 2, "best": 1}


def test_the_solution_gives_the_rivals_dudo_and_calza_apart(ana):
    solution = answer(ana, "dudo", number=29)["solution"]
    assert (solution["best"], solution["is_best"]) == ("calza", False)
    replies = {each["move"]: each["reply"] for each in solution["choices"]}
    assert replies["6x5"] == pytest.approx({"dudo": 0.21, "calza": 0.79}, abs=0.005)
    assert replies["dudo"] is None
