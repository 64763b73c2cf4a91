"""`doctor` and `sign_in_link`, and mail over real TLS."""

from io import StringIO

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command
from django.utils import timezone

from dudo_site import environment
from games.delivery.channels.email import mail_sender, smtp
from games.moderation.models import AuditEntry
from games.projections.notices import Notice
from tests.support.api import Api
from tests.support.certificates import self_signed
from tests.support.pages import Visitor
from tests.support.server import running_server
from tests.support.smtp import running_smtp
from tests.support.staff import row_of
from tests.support.waiting import free_port

PASSWORD = "/con#traseña?@:"


def run(*command):
    said = StringIO()
    try:
        call_command(*command, stdout=said)
    except CommandError as error:
        said.write(str(error))
    return said.getvalue()


def doctor(*options):
    """What it says of each part."""
    lines = run("doctor", *options).splitlines()
    return {line[8:].split(":")[0]: line for line in lines}


@pytest.fixture
def sound(transactional_db):
    """`doctor` opens the database for itself, so no test's transaction may hold it."""


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def secure_mail(request, sound, tmp_path, settings, monkeypatch):
    certificate, _key, context = self_signed(tmp_path)

    def let_in(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"ana@example.org", PASSWORD.encode()), handled=False)

    tls = {"ssl_context": context, "auth_require_tls": False}
    if request.param == "smtp+tls":
        tls = {"tls_context": context, "require_starttls": True}
    with running_smtp(authenticator=let_in, auth_required=True, **tls) as mailbox:

        def set_up(password=PASSWORD, *, trusted=True):
            url = f"{request.param}://ana@example.org:{password}@localhost:{mailbox.port}"
            monkeypatch.setenv("EMAIL_URL", url)
            settings.MAIL_CERTIFICATE = str(certificate) if trusted else ""
            for name, value in {**environment.email(), "MAIL_IS_SET_UP": True}.items():
                setattr(settings, name, value)
            return mailbox

        yield set_up


def test_mail_goes_over_tls_with_a_password_pasted_as_it_is(secure_mail):
    mailbox = secure_mail()
    assert doctor("--mail-to", "beto@example.org")["mail"].startswith("ok")
    assert mailbox.subjects("beto@example.org") == ["Dudo"]


def test_a_wrong_password_and_an_unknown_certificate_are_told_apart(secure_mail):
    secure_mail("wróng")
    assert "Check the user and the password" in doctor()["mail"]
    secure_mail(trusted=False)
    assert "SSLCertVerificationError" in doctor()["mail"]
    assert "DUDO_MAIL_CERTIFICATE" in doctor()["mail"]


@pytest.mark.parametrize(
    ("site", "sender", "greeting"),
    [
        ("https://dudo.example.org", "ana@example.com", "dudo.example.org"),
        ("http://192.168.1.5:8000", "Ana <ana@example.com>", "example.com"),
        ("http://192.168.1.5:8000", "dudo@localhost", "[192.168.1.5]"),
    ],
)
def test_mail_greets_by_the_sites_name_and_keeps_a_long_link_whole(
    secure_mail, settings, ana, site, sender, greeting
):
    settings.BASE_URL, settings.DEFAULT_FROM_EMAIL, mailbox = site, sender, secure_mail()
    test = Notice("", "test", timezone.now(), read=False, detail=None)
    mail = mail_sender.compose(row_of(ana), "ana@example.org", [test])
    smtp.send(mail)
    header = f"List-Unsubscribe: {mail.extra_headers['List-Unsubscribe']}"
    assert len(header) > 78
    assert header.encode() in mailbox.raw[0].splitlines()
    assert mailbox.greeting == greeting
    assert mailbox.messages[0]["Message-ID"].endswith(f"@{greeting}>")


def test_an_address_that_leads_nowhere_or_elsewhere_is_named(sound, settings, push):
    settings.BASE_URL = f"http://127.0.0.1:{free_port()}"
    assert "CHANGE  address" in doctor()["address"]
    settings.BASE_URL = push.origin
    assert "not as Dudo" in doctor()["address"]


def test_push_is_tried_on_a_players_devices(sound, ana, push):
    assert "has no device" in doctor("--push-to", "ana")["push"]
    phone = push.subscribe(ana)
    assert doctor("--push-to", "ana")["push"].startswith("ok")
    assert len(phone.messages) == 1
    phone.status = 403
    assert "CHANGE  push: HTTP 403" in doctor("--push-to", ana.id)["push"]


def test_a_server_that_runs_is_well(tmp_path):
    with running_server(tmp_path) as server:
        told = server.manage("doctor", DUDO_BASE_URL=server.origin)
        unset = server.manage("doctor").stdout
        server.stop()
        stopped = server.manage("doctor")
    assert (stopped.returncode, "CHANGE  Nobody" in stopped.stdout) == (1, True)
    assert f"Only this computer, at {server.origin}. For phones on your Wi-Fi, start it" in unset
    assert "Not by push" in unset
    assert "Not by mail" in unset
    assert (told.returncode, told.stdout.count("ok  ")) == (0, 5)
    assert "its clock runs" in told.stdout


@pytest.mark.thorough
def test_a_link_signs_a_player_in_once_and_is_audited(wait):
    player = Api.guest("Iñaki")
    link = run("sign_in_link", " INAKI ").split()[-1]
    Visitor().open(link)
    assert "Welcome back, Iñaki" in Visitor().open(link).press("Sign in").text()
    assert "used up" in Visitor().open(link).press("Sign in").text()
    assert list(AuditEntry.objects.values_list("action", "player")) == [("sign_in_link", player.id)]
    late = run("sign_in_link", player.id).split()[-1]
    wait(days=2)
    assert "too old" in Visitor().open(late).press("Sign in").text()


def test_a_link_is_not_made_on_a_guess(ana):
    assert "No player" in run("sign_in_link", "Beto")
    other = Api.guest("ana")
    assert other.id in run("sign_in_link", "Ana")
    assert not AuditEntry.objects.exists()
