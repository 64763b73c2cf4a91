"""What was mailed to an address opens an account only while the address is that account's."""

import pytest

from tests.support.api import Api
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address

OLD = "ana@example.org"


@pytest.fixture(autouse=True)
def _ana_has_an_address(wait, ana, smtp):
    add_address(ana, OLD, smtp, deliver=send_what_is_due)
    wait(minutes=5)


@pytest.fixture
def mailed_code(smtp):
    def latest():
        send_what_is_due()
        return smtp.latest_code(OLD)

    return latest


@pytest.fixture(params=["changed", "removed", "now another's"])
def give_it_up(request, wait, ana, cleo, smtp):
    def act():
        wait(minutes=5)
        if request.param == "changed":
            add_address(ana, "new@example.org", smtp, deliver=send_what_is_due)
        else:
            ana.ok("DELETE", "/me/email/")
        if request.param == "now another's":
            add_address(cleo, OLD, smtp, deliver=send_what_is_due)

    return act


def test_a_sign_in_code_dies_on_the_web(mailed_code, give_it_up):
    visitor = Visitor().open("/account/sign-in/").press("Mail me a code", email=OLD)
    form = visitor.fill("Confirm", code=mailed_code())
    give_it_up()
    assert visitor.send(*form).open("/account/").address.startswith("/account/sign-in/")


def test_a_sign_in_code_dies_in_the_api(mailed_code, give_it_up):
    body = Api().ok("POST", "/sign-in/email/", {"email": OLD}) | {"code": mailed_code()}
    give_it_up()
    assert Api().refused("POST", "/sign-in/email/confirm/", body) == "400 invalid"


def test_the_offer_to_sign_in_as_its_owner_dies(beto, mailed_code, give_it_up):
    visitor = Visitor.signed_in_as(beto).open("/account/email/").press("Mail me a code", email=OLD)
    form = visitor.press("Confirm", code=mailed_code()).fill("Sign in as Ana")
    give_it_up()
    assert visitor.send(*form).open("/account/").values("[name=name]") == ["Beto"]


def test_the_password_no_longer_goes_with_it(ana, give_it_up):
    ana.ok("PUT", "/me/password/", {"password": "a long password"})
    give_it_up()
    body = {"email": OLD, "password": "a long password"}
    assert Api().refused("POST", "/sign-in/password/", body) == "400 invalid"
