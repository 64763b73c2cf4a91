import pytest

from tests.support.outbox import send_what_is_due
from tests.support.smtp import add_address


@pytest.fixture
def betos_phone(wait, beto, push):
    return push.subscribe(beto)


@pytest.fixture
def betos_mail(wait, beto, smtp):
    add_address(beto, "beto@example.org", smtp, deliver=send_what_is_due)
    smtp.messages.clear()
    return smtp
