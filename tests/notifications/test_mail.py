"""Notices by mail, through a real SMTP server."""

import pytest

from games.notifications import delivery, email
from games.notifications.models import Delivery
from tests.support.api import start_game
from tests.support.smtp import add_address


@pytest.fixture(autouse=True)
def _beto_has_an_address(wait, beto, smtp):
    add_address(beto, "beto@example.org", smtp, deliver=delivery.sweep)
    smtp.messages.clear()


def test_each_notice_of_a_slow_turn_is_mailed_once(ana, game, wait, smtp):
    ana.move(game, "2x3")
    for _ in range(25):
        wait(hours=1)
    assert smtp.subjects() == [
        "Your turn at Ana's table",
        "Half your time is gone at Ana's table",
        "Your time is nearly up at Ana's table",
        "Your time ran out at Ana's table",
    ]


def test_a_mail_gives_the_deadline_and_opens_the_table(ana, game, wait, smtp, settings):
    settings.BASE_URL = "https://dudo.example.org"
    ana.move(game, "2x3")
    wait(seconds=0)
    body = smtp.messages[0].get_body(["plain"]).get_content()
    assert "Move by Tue 5 Jan, 12:00 UTC." in body
    assert f"https://dudo.example.org/t/{game['id']}/" in body


def test_a_name_stays_text_in_a_mail(ana, beto, wait, smtp):
    name = "<b>Ñ & 'Bcc: x@example.org'</b> 🎲"
    start_game(beto, ana, name=name)
    wait(seconds=0)
    message = smtp.messages[-1]
    # A long header is folded straight after its colon, which leaves a space.
    assert (message["Subject"].lstrip(), message["Bcc"]) == (f"Your turn at {name}", None)
    assert name in message.get_body(["plain"]).get_content()


def test_a_refused_mail_is_tried_again(ana, game, wait, smtp):
    smtp.refusing = True
    ana.move(game, "2x3")
    wait(seconds=0)
    smtp.refusing = False
    assert smtp.subjects() == []
    wait(seconds=10)
    wait(hours=1)
    assert smtp.subjects() == ["Your turn at Ana's table"]


def test_a_turn_already_played_is_not_mailed(ana, beto, game, wait, smtp):
    ana.move(game, "2x3")
    beto.move(game, "2x4")
    wait(seconds=0)
    assert smtp.subjects() == []


def test_a_sender_that_dies_loses_nothing(ana, game, wait, smtp, monkeypatch):
    def die(_):
        raise SystemExit

    ana.move(game, "2x3")
    with monkeypatch.context() as dying:
        dying.setattr(email, "compose", die)
        with pytest.raises(SystemExit):
            wait(seconds=0)
    wait(seconds=1)
    assert smtp.subjects() == []
    wait(seconds=delivery.LEASE.total_seconds())
    assert smtp.subjects() == ["Your turn at Ana's table"]


def test_mail_that_never_gets_through_is_given_up(ana, game, wait, smtp):
    smtp.refusing = True
    ana.do(game, "resign")
    for _ in range(len(delivery.WAITS) + 1):
        wait(days=1)
    assert Delivery.objects.latest("pk").outcome == "failed"
