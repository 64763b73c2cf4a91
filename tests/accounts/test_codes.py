"""Keeping a seat with no mail: sessions, transfer codes and recovery codes."""

import pytest

from games.plumbing import limits
from tests.support.api import Api
from tests.support.dice import everything_stored
from tests.support.pages import Visitor


def code_from(visitor, button):
    return visitor.open("/account/").press(button).text("#code")


def try_code(code):
    return Visitor().open("/account/sign-in/").press("Sign in", code=code)


def test_a_session_lasts_through_months_away_and_each_visit_renews_it(wait, ana):
    visitor = Visitor.signed_in_as(ana)
    for _ in range(3):
        wait(days=390)
        assert visitor.open("/").text("h1") == "My games"
        assert visitor.response.cookies["dudo_session"]["max-age"] == 400 * 86400


def test_a_transfer_code_works_once_and_as_it_is_typed(ana):
    old_phone = Visitor.signed_in_as(ana)
    code = code_from(old_phone, "Get a transfer code")
    assert old_phone.page.select("svg.qr")
    assert try_code(f" {code.lower().replace('-', ' ')}.").text(".toast") == "Welcome back, Ana."
    assert try_code(code).text(".error") == "That code is mistyped, used up or too old."
    assert old_phone.open("/").text("h1") == "My games"


def test_opening_the_qr_link_does_not_use_its_code_up(ana):
    link = f"/account/sign-in/?code={ana.ok('POST', '/me/transfer-code/')['code']}"
    Visitor().open(link)
    assert Visitor().open(link).press("Sign in").text("h1") == "My games"


def test_a_transfer_code_lasts_ten_minutes(wait, ana):
    code = ana.ok("POST", "/me/transfer-code/")["code"]
    wait(minutes=10)
    assert try_code(code).status == 400


def test_a_recovery_code_lasts_until_it_is_replaced(wait, ana):
    code = code_from(Visitor.signed_in_as(ana), "Get a recovery code")
    wait(days=900)
    assert try_code(code).status == 200
    newer = code_from(try_code(code), "Replace my recovery code")
    assert (try_code(code).status, try_code(newer).status) == (400, 200)


def test_a_code_from_a_browser_gives_a_program_a_token(ana):
    code = code_from(Visitor.signed_in_as(ana), "Get a transfer code")
    token = Api().ok("POST", "/sign-in/code/", {"code": code})["token"]
    assert Api(token=token).get("/me/")["id"] == ana.id


def test_no_code_or_token_is_stored_as_it_was_issued(ana):
    code = ana.ok("POST", "/me/recovery-code/")["code"]
    stored = repr(everything_stored())
    assert code.replace("-", "").lower() not in stored
    assert ana.token not in stored


def test_guessing_codes_is_stopped(wait, ana):
    code = ana.ok("POST", "/me/transfer-code/")["code"]
    for _ in range(limits.WRONG_CODES.most):
        assert Api().refused("POST", "/sign-in/code/", {"code": "guess"}) == "400 invalid"
    assert Api().refused("POST", "/sign-in/code/", {"code": code}) == "429 rate_limited"


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org/", "account_logout"])
def test_signing_in_never_leads_off_the_site(ana, elsewhere):
    visitor = Visitor().open(f"/account/sign-in/?next={elsewhere}")
    visitor.press("Sign in", code=ana.ok("POST", "/me/transfer-code/")["code"], next=elsewhere)
    assert visitor.response.redirect_chain == [("/", 302)]


def test_signing_out_warns_a_guest_who_has_no_way_back(ana, game):
    visitor = Visitor.signed_in_as(ana).open("/account/sign-out/")
    assert "only way to Ana's seat at 1 table" in visitor.text(".note")
    ana.ok("POST", "/me/recovery-code/")
    assert visitor.open("/account/sign-out/").text(".note") == ""
    assert visitor.press("Sign out").open_table(game).status == 404
