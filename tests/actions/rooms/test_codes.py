"""A table's five letters."""

import pytest

from games.actions.upkeep import housekeeping
from games.models import Game
from games.plumbing import limits
from games.values import room_codes
from tests.support.api import Api, at, seat_everyone
from tests.support.pages import Visitor


@pytest.fixture
def room(wait, ana, beto):
    return seat_everyone(ana, beto)


def code_of(host, game):
    return host.do(game, "code")["code"]


def wrong_codes(right):
    while True:
        if (code := room_codes.new_code()) != right:
            yield code


def test_only_the_host_asks_and_only_while_waiting(ana, beto, cleo, room):
    assert ana.request("POST", at(room, "code")).status_code == 201
    assert beto.cannot(room, "code") == "403 forbidden"
    assert cleo.cannot(room, "code") == "404 not_found"
    ana.do(room, "start")
    assert ana.cannot(room, "code") == "409 wrong_status"


@pytest.mark.parametrize(
    "typed",
    [str.lower, " ".join, lambda code: f" {code.title()}.", lambda code: f"{code}\u200b"],
)
def test_it_leads_to_the_seat_as_people_type_it(ana, room, typed):
    code = code_of(ana, room)
    assert Api().get(f"/codes/{typed(code)}/") == {"game": room["id"], "invite": room["invite"]}
    visitor = Visitor().open(f"/code/?code={typed(code)}").press("Take a seat", player_name="Eva")
    assert code == visitor.text(".room-code")
    assert [seat["name"] for seat in ana.see(room)["seats"]] == ["Ana", "Beto", "Eva"]


def test_a_link_pasted_for_the_code_works_too(room):
    assert Visitor().open(f"/code/?code=http://x/join/{room['invite']}").text(".who") == "Ana Beto"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("BCD", "has five letters"), ("", "has five letters"), ("BCD0F", "No code has “0”")],
)
def test_a_slip_is_named_and_kept(db, typed, cause):
    visitor = Visitor().open(f"/code/?code={typed}")
    assert cause in visitor.text(".error")
    assert visitor.values("[name=code]") == [typed]


def test_it_expires_unless_the_room_is_on_a_screen(wait, ana, room):
    code = code_of(ana, room)
    wait(minutes=40)
    assert Visitor.signed_in_as(ana).open_table(room).text(".room-code") == code
    wait(minutes=59)
    assert Api().get(f"/codes/{code}/")
    wait(minutes=2)
    assert Api().refused("GET", f"/codes/{code}/") == "404 not_found"
    housekeeping.clean_up()
    assert not Game.objects.filter(code=code)


def test_replacing_the_link_ends_the_code(ana, room):
    code = code_of(ana, room)
    ana.do(room, "invite")
    assert Api().refused("GET", f"/codes/{code}/") == "404 not_found"


def test_two_tables_never_share_one(monkeypatch, ana, room):
    taken = code_of(ana, room)
    free = next(wrong_codes(taken))
    monkeypatch.setattr(room_codes, "new_code", iter([taken, free]).__next__)
    assert code_of(ana, ana.create()) == free


def test_guessing_is_stopped_at_one_address_and_across_many(ana, room):
    def guess(code, address):
        visitor = Visitor()
        visitor.client.defaults["REMOTE_ADDR"] = f"198.51.100.{address}"
        return visitor.client.get(f"/api/v1/codes/{code}/").status_code

    code = code_of(ana, room)
    wrong, each = wrong_codes(code), limits.WRONG_ROOM_CODES.most
    assert {guess(next(wrong), 0) for _ in range(each)} == {404}
    assert (guess(code, 0), guess(code, 1)) == (429, 200)
    for number in range(each, limits.ALL_WRONG_ROOM_CODES.most):
        assert guess(next(wrong), number) == 404
    assert guess(code, 255) == 429


@pytest.mark.parametrize("code", ["FCKBD", "BDSHT", "KKKBD", "BDPTM", "XNGRB", "BBCDF"])
def test_rude_and_doubled_letters_are_never_issued(code):
    assert not room_codes.is_fit_to_show(code)
