"""Notices by mail, through a real SMTP server."""

import re

import pytest
from django.test import Client

from games.delivery import leases
from games.delivery import sending as delivery
from games.delivery.channels.email import mail_sender
from games.notifications import outbox
from games.notifications.models import Delivery
from tests.support.api import start_game
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address

pytestmark = pytest.mark.usefixtures("betos_mail")


def test_each_notice_of_a_slow_turn_is_mailed_once(ana, game, wait, smtp):
    ana.move(game, "2x3")
    for _ in range(26):
        wait(hours=1)
    assert smtp.subjects() == [
        "Your turn at Ana's table: the bid is two threes",
        "Half your time is gone at Ana's table",
        "Your time is nearly up at Ana's table",
        "Your time ran out at Ana's table",
    ]


def test_a_mail_gives_the_deadline_and_opens_the_table(ana, game, wait, smtp, settings):
    settings.BASE_URL = "https://dudo.example.org"
    ana.move(game, "2x3")
    wait(seconds=15)
    body = smtp.messages[0].get_body(["plain"]).get_content()
    assert "Move by Tue 5 Jan, 12:00 UTC." in body
    assert f"https://dudo.example.org/t/{game['id']}/" in body


def test_a_name_stays_text_in_a_mail(ana, beto, wait, smtp):
    name = "<b>Ñ & 'Bcc: x@example.org'</b> 🎲"
    start_game(beto, ana, name=name)
    wait(seconds=15)
    message = smtp.messages[-1]
    # A long header is folded straight after its colon, which leaves a space.
    assert (message["Subject"].lstrip(), message["Bcc"]) == (f"Your turn at {name}", None)
    assert name in message.get_body(["plain"]).get_content()
    assert "&lt;b&gt;Ñ &amp;" in message.get_body(["html"]).get_content()


def test_a_refused_mail_is_tried_again(ana, game, wait, smtp):
    smtp.refusing = True
    ana.move(game, "2x3")
    wait(seconds=15)
    smtp.refusing = False
    assert smtp.subjects() == []
    wait(seconds=10)
    wait(hours=1)
    assert smtp.subjects() == ["Your turn at Ana's table: the bid is two threes"]


def test_a_turn_already_played_is_not_mailed(ana, beto, game, wait, smtp):
    ana.move(game, "2x3")
    beto.move(game, "2x4")
    wait(seconds=15)
    assert smtp.subjects() == []


def test_a_sender_that_dies_loses_nothing(ana, game, wait, smtp, monkeypatch):
    def die(*_):
        raise SystemExit

    ana.move(game, "2x3")
    with monkeypatch.context() as dying:
        dying.setattr(mail_sender, "compose", die)
        with pytest.raises(SystemExit):
            wait(seconds=15)
    wait(seconds=1)
    assert smtp.subjects() == []
    wait(seconds=leases.LEASE.total_seconds())
    assert smtp.subjects() == ["Your turn at Ana's table: the bid is two threes"]


def test_mail_that_never_gets_through_is_given_up(ana, game, wait, smtp):
    smtp.refusing = True
    ana.do(game, "resign")
    for _ in range(len(delivery.WAITS) + 1):
        wait(days=1)
    assert Delivery.objects.latest("pk").outcome == "failed"


def test_one_click_unsubscribes_and_merely_opening_the_link_does_not(ana, beto, game, wait, smtp):
    ana.move(game, "2x3")
    wait(seconds=15)
    [message] = smtp.messages
    link = message["List-Unsubscribe"].strip().strip("<>")
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    for address in re.findall(r"http\S+", message.get_body(["plain"]).get_content()):
        Visitor().open(address)
    assert beto.get("/notifications/settings/")["email"]
    mail_program = Client(enforce_csrf_checks=True)
    assert mail_program.post(f"{link[:-2]}/").status_code == 404
    assert mail_program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    wait(hours=13)
    assert (len(smtp.messages), beto.notices()[-1]) == (1, "reminder")


def test_a_mailbox_that_is_gone_is_switched_off_until_there_is_a_new_one(
    beto, betos_phone, wait, smtp
):
    smtp.recipient_answer = "550 5.1.1 No such user"
    beto.ok("POST", "/notifications/test/")
    wait(minutes=5)
    wait(minutes=5)
    assert beto.get("/notifications/settings/")["email"] == []
    assert "Your mail server refused our mail" in repr(betos_phone.messages)
    smtp.recipient_answer = "250 OK"
    add_address(beto, "new@example.org", smtp, deliver=send_what_is_due)
    assert beto.get("/notifications/settings/")["email"]


@pytest.mark.parametrize(
    "reply",
    [
        "550 5.7.1 Relaying denied",
        "550 relay not permitted",
        "550 Sender verify failed",
        "553 5.1.8 Domain of sender address does not exist",
        "550 5.1.1 Sender address rejected: User unknown",
        "552 5.2.2 Mailbox full",
        "450 4.1.1 User unknown",
    ],
)
def test_our_own_servers_trouble_switches_nobody_off(beto, wait, smtp, reply):
    smtp.recipient_answer = reply
    beto.ok("POST", "/notifications/test/")
    wait(minutes=5)
    assert beto.get("/notifications/settings/")["email"]


def test_an_operator_sees_why_and_can_try_again(beto, wait, smtp, mod, caplog):
    smtp.recipient_answer = "550 <beto@example.org> relay not permitted"
    beto.ok("POST", "/notifications/test/")
    for _ in range(len(delivery.WAITS) + 1):
        wait(hours=5)
    assert caplog.records[0].cause == "SMTP 550 relay not permitted"
    assert "SMTP 550 relay not permitted" in mod.read("/admin/")
    smtp.recipient_answer = "250 OK"
    mod.client.post("/admin/retry-notices/")
    wait(seconds=0)
    assert smtp.subjects() == ["This is a test. Your notices work."]
    assert "relay" not in mod.read("/admin/")
    assert "retry notices" in mod.read("/admin/moderation/auditentry/")


def test_a_connection_is_kept_and_one_that_was_closed_costs_no_mail(beto, wait, smtp):
    for hang_up in (False, True, False):
        beto.ok("POST", "/notifications/test/")
        wait(seconds=0)
        if hang_up:
            smtp.hang_up()
    assert (len(smtp.messages), len(smtp.connections)) == (3, 2)


def test_a_worker_that_is_asked_to_stop_leaves_the_backlog_to_the_next(db, smtp, monkeypatch):
    outbox.post_letter(to="ana@example.org", subject="Owed", body="")
    with monkeypatch.context() as signalled:
        signalled.setattr("celery.worker.state.should_stop", 0)
        send_what_is_due()
    assert smtp.messages == []
    send_what_is_due()
    assert smtp.subjects("ana@example.org") == ["Owed"]
