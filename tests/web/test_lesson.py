import pytest

from games.engine.moves import Bid, move_from
from games.wording.bids import bid_in_words
from tests.support.api import Api, seat_everyone
from tests.support.dice import everything_stored
from tests.support.pages import Visitor


def endings(said=()):
    lesson = Api().get(f"/lesson/?said={','.join(said)}")
    if not lesson["choices"]:
        yield said, lesson
        return
    assert len(lesson["cups"]) == 1
    for choice in lesson["choices"]:
        yield from endings((*said, choice))


def test_every_way_through_ends_in_a_reveal_that_is_told_truly(db):
    losers = set()
    for said, lesson in endings():
        bid = move_from(lesson["bids"][-1])
        count = sum(die in (1, bid.face) for cup in lesson["cups"] for die in cup)
        i_lost = (said[-1] == "dudo") == (count >= bid.quantity)
        assert f" {count} " in lesson["sentences"][1]
        assert lesson["sentences"][1].endswith("you lose a die." if i_lost else "Puma loses a die.")
        assert not any(each.endswith("x1") for each in lesson["bids"])
        aces, calza = lesson["sentences"][3:5]
        assert f"{bid_in_words(Bid((bid.quantity + 1) // 2, 1))} would raise" in aces
        assert f"as {bid_in_words(Bid(count, bid.face))} would be here" in calza
        losers.add(i_lost)
    assert losers == {True, False}


def test_an_invited_newcomer_learns_while_the_table_fills_and_comes_back(ana, beto):
    room = seat_everyone(ana, beto)
    visitor = Visitor.signed_in_as(beto).open_table(room).follow("New to Dudo?")
    before = everything_stored()
    assert visitor.text("#sentence").startswith("This is your cup")
    assert "you alone hold three fours" in visitor.follow("Go on").follow("Go on").text("#sentence")
    visitor.follow("Go on").follow("Three fours")
    assert visitor.text("#sentence").startswith("Puma raises to three fives")
    dudo = visitor.follow("Go on").follow("Go on").page.select("a.step")[-1]
    assert (
        visitor.open(dudo["href"]).follow("Go on").text("#sentence").endswith("Puma loses a die.")
    )
    visitor.follow("Go on")
    for taught in ("two aces would raise three fives", "Calza: the bid is exact", "is palifico"):
        assert taught in visitor.follow("Go on").text("#sentence")
    assert everything_stored() == before
    assert visitor.follow("Back to the table").text("h1") == room["name"]


def test_it_can_be_skipped_and_needs_no_account(db):
    assert Visitor().open("/").follow("Teach me").follow("Skip").text("h1") == "Play the bots"


@pytest.mark.parametrize("said", ["9x9", "dudo", "3x4,", "3x4,dudo,dudo"])
def test_a_move_that_was_not_offered_is_refused(db, client, said):
    assert Api().refused("GET", f"/lesson/?said={said}") == "400 invalid"
    assert client.get(f"/first-round/?said={said}").status_code == 400


def test_a_strange_line_or_table_starts_from_the_top(db):
    visitor = Visitor().open("/first-round/?line=99&table=//elsewhere")
    assert visitor.text("#sentence").startswith("This is your cup")
    assert "elsewhere" not in str(visitor.page.select("main a"))
