"""A mailed code works however it gets from the mail to the box."""

import re

import pytest
from allauth.account.models import EmailAddress

from tests.support.api import Api
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.staff import row_of

WIDE = {letter: letter + 0xFEE0 for letter in range(0x21, 0x7F)}

WAYS = {
    "its subject": lambda mail, code: mail.subject,
    "its whole text": lambda mail, code: mail.body,
    "spaced out": lambda mail, code: " ".join(code.lower()) + ".",
    "a long dash": lambda mail, code: code.replace("-", "\N{EN DASH}"),
    "a wide keyboard": lambda mail, code: code.translate(WIDE),
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
@pytest.mark.parametrize("door", ["page", "API"])
def test_as_typed_or_pasted(ana, mailoutbox, door, way):
    def typed():
        send_what_is_due()
        return way(mailoutbox[-1], re.search(r"[A-Z]{4}-[A-Z]{4}", mailoutbox[-1].body)[0])

    email = "ana@example.org"
    EmailAddress.objects.create(user=row_of(ana), email=email, verified=True, primary=True)
    if door == "page":
        page = Visitor().open("/account/sign-in/email/").press("Mail me a code", email=email)
        assert page.press("Confirm", code=typed()).text("h1") == "My games"
    else:
        flow = Api().ok("POST", "/sign-in/email/", {"email": email})["flow"]
        signed_in = Api().ok("POST", "/sign-in/email/confirm/", {"flow": flow, "code": typed()})
        assert signed_in["player"]["id"] == ana.id
