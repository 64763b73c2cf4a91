"""Someone who plays every day never loses a streak to the clock. Each test starts at noon UTC."""

from urllib.parse import unquote

import pytest

from tests.support.pages import Visitor
from tests.web.test_puzzles import TODAY, answer, best

pytestmark = pytest.mark.usefixtures("wait")


def streak(player):
    return player.get("/puzzles/today/")["record"]["streak"]


def test_a_page_left_open_overnight_still_counts_even_after_a_refusal(ana, wait):
    answer(ana)
    wait(days=1, hours=11)
    visitor = Visitor.signed_in_as(ana).open("/puzzle/")
    wait(hours=10)
    visitor.press("Answer", move="").press("Answer", move=best(TODAY + 1))
    assert visitor.text("#record dd") == "2 2/2"
    assert "2 days in a row" in unquote(visitor.values("a.tell", "href")[0])
    assert answer(ana)["record"]["streak"] == 3


@pytest.mark.parametrize(("sent", "days"), [("its own", 2), ("an older", 0), (None, 0)])
def test_the_next_morning_a_program_needs_that_puzzles_ticket(ana, wait, sent, days):
    tickets = {"an older": answer(ana)["ticket"]}
    wait(days=1)
    tickets["its own"] = ana.get("/puzzles/today/")["ticket"]
    wait(hours=21)
    assert ana.get(f"/puzzles/{TODAY + 1}/")["ticket"] is None
    body = {"move": "dudo", "ticket": tickets.get(sent)}
    assert ana.ok("POST", f"/puzzles/{TODAY + 1}/answer/", body)["record"]["streak"] == days


def test_a_ticket_lasts_only_through_the_next_day(ana, wait):
    ticket = ana.get("/puzzles/today/")["ticket"]
    wait(days=1)
    answer(ana)
    wait(days=1)
    ana.ok("POST", f"/puzzles/{TODAY}/answer/", {"move": "dudo", "ticket": ticket})
    assert streak(ana) == 1


def test_in_the_small_hours_yesterdays_is_offered_and_needs_no_ticket(ana, beto, wait):
    for player in (ana, beto):
        answer(player)
    wait(days=1, hours=15, minutes=59)
    assert streak(ana) == 1
    visitor = Visitor.signed_in_as(ana).open("/puzzle/").follow("Yesterday's puzzle")
    assert visitor.press("Answer", move="dudo").text("#record dd").startswith("2 ")
    assert "Yesterday" not in visitor.open("/puzzle/").text()
    wait(minutes=1)
    assert "Yesterday" not in Visitor.signed_in_as(beto).open("/puzzle/").text()
    assert answer(beto, number=TODAY + 1)["record"]["streak"] == 0


def test_a_journey_that_skips_a_date_or_repeats_one_breaks_nothing(ana, wait):
    ana.ok("PATCH", "/me/", {"time_zone": "America/Lima"})
    assert answer(ana)["number"] == TODAY
    wait(days=1)
    ana.ok("PATCH", "/me/", {"time_zone": "Pacific/Auckland"})
    wait(hours=4)
    assert streak(ana) == 1
    assert (answer(ana)["number"], streak(ana)) == (TODAY + 2, 2)
    ana.ok("PATCH", "/me/", {"time_zone": "America/Lima"})
    assert streak(ana) == 2
