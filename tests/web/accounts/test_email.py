"""Adding an address and signing in by mailed code, through a real SMTP server."""

import pytest

from tests.support.api import Api, start_game
from tests.support.dice import everything_stored
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address

ADDRESS = "ana@example.org"


@pytest.fixture
def mailed_code(smtp):
    def latest():
        send_what_is_due()
        return smtp.latest_code(ADDRESS)

    return latest


@pytest.fixture
def _ana_has_an_address(wait, ana, smtp):
    add_address(ana, ADDRESS, smtp, deliver=send_what_is_due)
    smtp.messages.clear()


def ask_for_code(visitor, typed=ADDRESS):
    return visitor.open("/account/sign-in/").press("Mail me a code", email=typed)


def test_an_address_gets_nothing_but_its_code_until_it_is_verified(
    wait, ana, beto, smtp, mailed_code
):
    visitor = Visitor.signed_in_as(ana).open("/account/").follow("Add an email address")
    visitor.press("Mail me a code", email=" Ana@Example.org ")
    start_game(ana, beto)
    wait(minutes=1)
    code = mailed_code()
    assert smtp.subjects() == [f"Your Dudo code: {code}"]
    assert visitor.press("Confirm", code="WRONG").text(".error")
    assert ana.get("/me/")["email"] is None
    assert f"Your address is {ADDRESS}" in visitor.press("Confirm", code=code.lower()).text()
    start_game(ana, beto)
    wait(minutes=1)
    assert smtp.subjects()[-1] == "Your turn at Ana's table"


def test_an_unverified_address_signs_nobody_in(ana, smtp, mailed_code):
    ana.ok("POST", "/me/email/", {"email": ADDRESS})
    mailed_code()
    smtp.messages.clear()
    ask_for_code(Visitor())
    assert mailed_code() is None


@pytest.mark.usefixtures("_ana_has_an_address")
def test_a_slow_mailed_code_leads_from_an_invite_to_my_seat(game, wait, mailed_code):
    visitor = Visitor().open(f"/join/{game['invite']}").follow("Already seated?")
    visitor.press("Mail me a code", email="ANA@example.org ")
    wait(minutes=25)
    assert visitor.press("Confirm", code=mailed_code()).text("#seats .me b") == "Ana"


@pytest.mark.usefixtures("_ana_has_an_address")
def test_a_guest_who_signs_in_by_mail_brings_their_games(ana, beto, mailed_code):
    game = beto.create()
    visitor = ask_for_code(Visitor.signed_in_as(beto), " ANA@example.org. ")
    visitor.press("Confirm", code=f" {mailed_code().lower()}.").press("Yes, move those games")
    assert visitor.open("/account/").values("[name=name]") == ["Ana"]
    assert ana.see(game)["you"]["seat"] == 0


@pytest.mark.usefixtures("_ana_has_an_address")
def test_a_mailed_code_dies_after_half_an_hour(wait, mailed_code):
    form = (visitor := ask_for_code(Visitor())).fill("Confirm", code=mailed_code())
    wait(minutes=31)
    assert visitor.send(*form).open("/").text("h1") != "My games"


@pytest.mark.usefixtures("_ana_has_an_address")
def test_nobody_learns_whether_an_address_is_known(smtp):
    known, unknown = (ask_for_code(Visitor(), each) for each in (ADDRESS, "eva@example.org"))
    assert known.text().replace("ana@", "eva@") == unknown.text()
    send_what_is_due()
    assert [message["To"] for message in smtp.messages] == [ADDRESS]


@pytest.mark.usefixtures("_ana_has_an_address")
def test_another_players_address_cannot_be_taken(ana, beto, wait, mailed_code):
    wait(minutes=5)
    flow = beto.ok("POST", "/me/email/", {"email": ADDRESS})
    body = flow | {"code": mailed_code() or "none was sent"}
    assert beto.refused("POST", "/me/email/confirm/", body) == "400 invalid"
    assert [player.get("/me/")["email"] for player in (ana, beto)] == [ADDRESS, None]


@pytest.mark.usefixtures("_ana_has_an_address")
def test_a_program_signs_in_by_mailed_code_once(ana, mailed_code):
    flow = Api().ok("POST", "/sign-in/email/", {"email": ADDRESS})
    assert Api().refused("POST", "/sign-in/email/confirm/", flow | {"code": "X"}) == "400 invalid"
    body = flow | {"code": mailed_code()}
    assert Api().ok("POST", "/sign-in/email/confirm/", body)["player"]["id"] == ana.id
    assert Api().refused("POST", "/sign-in/email/confirm/", body) == "400 invalid"


@pytest.mark.usefixtures("_ana_has_an_address")
def test_five_wrong_guesses_end_a_flow(mailed_code):
    flow = Api().ok("POST", "/sign-in/email/", {"email": ADDRESS})
    for code in [*"ABCDE", mailed_code()]:
        outcome = Api().refused("POST", "/sign-in/email/confirm/", flow | {"code": code})
        assert outcome == "400 invalid"


@pytest.mark.usefixtures("_ana_has_an_address")
def test_a_new_address_replaces_the_old_and_a_removed_one_is_gone(ana, wait, smtp):
    wait(minutes=5)
    add_address(ana, "new@example.org", smtp, deliver=send_what_is_due)
    assert ana.get("/me/")["email"] == "new@example.org"
    Visitor.signed_in_as(ana).open("/account/").press("Remove")
    send_what_is_due()
    assert "@example.org" not in repr(everything_stored())


@pytest.mark.usefixtures("_ana_has_an_address")
def test_after_a_mistyped_address_the_right_one_gets_its_code(mailed_code):
    visitor = ask_for_code(Visitor(), "ana@example.com").follow("No mail? Try again")
    visitor.press("Mail me a code", email=ADDRESS)
    assert visitor.press("Confirm", code=mailed_code()).text("h1") == "My games"


@pytest.mark.usefixtures("_ana_has_an_address")
def test_a_newcomer_to_a_rated_table_proves_an_address_and_is_seated(ana, smtp):
    game = ana.create(rated=True)
    visitor = Visitor().open(f"/join/{game['invite']}").press("Take a seat", player_name="Eva")
    visitor.press("Mail me a code", email="eva@example.org")
    send_what_is_due()
    visitor.press("Confirm", code=smtp.latest_code("eva@example.org"))
    assert visitor.address == f"/t/{game['id']}/"
    assert [seat["name"] for seat in ana.see(game)["seats"]] == ["Ana", "Eva"]


@pytest.mark.usefixtures("_ana_has_an_address")
def test_adding_my_other_players_address_offers_to_sign_in_as_them(beto, wait, smtp, mailed_code):
    add_address(beto, "beto@example.org", smtp, deliver=send_what_is_due)
    game = beto.create(rated=True)
    wait(minutes=5)
    visitor = Visitor().open(f"/join/{game['invite']}").press("Take a seat", player_name="Anita")
    visitor.press("Mail me a code", email=ADDRESS)
    assert "Ana" not in visitor.press("Confirm", code="WRONG").text("main")
    visitor.press("Confirm", code=mailed_code()).press("Sign in as Ana")
    assert [seat["name"] for seat in beto.see(game)["seats"]] == ["Beto", "Ana"]
