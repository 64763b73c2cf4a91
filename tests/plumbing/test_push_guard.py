"""Push addresses come from users. Only this test's own loopback servers are ever contacted."""

import socket
import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from threading import Thread

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256

from games.plumbing import guarded_post
from games.plumbing.guarded_post import ForbiddenTargetError, is_public, post
from tests.support.push import Device, running_push_service

INSIDE = [
    *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
    *("0.0.0.0", "224.0.0.1", "255.255.255.255", "192.0.0.8", "198.18.0.1"),
    *("::1", "::", "fe80::1", "fc00::1", "fec0::1", "ff02::1", "ff0e::1", "::10.0.0.1"),
    *("::ffff:10.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::", "2001::1"),
]
OUTSIDE = ["93.184.216.34", "2606:2800::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]


@pytest.fixture
def resolving_to(monkeypatch):
    """A fake resolver, and a record of connections in place of making any."""
    attempts = []

    def connect(address, timeout):
        attempts.append(address[0])
        raise ConnectionRefusedError

    def answers(*turns):
        replies = iter(turns)
        monkeypatch.setattr(
            guarded_post.socket,
            "getaddrinfo",
            lambda *_, **__: [(0, 0, 0, "", (each, 443)) for each in next(replies)],
        )
        return attempts

    monkeypatch.setattr(guarded_post.socket, "create_connection", connect)
    return answers


def test_which_addresses_are_public():
    assert [each for each in INSIDE + OUTSIDE if is_public(ip_address(each))] == OUTSIDE


@pytest.mark.parametrize("inside", INSIDE)
def test_a_name_that_leads_inside_is_never_connected_to(resolving_to, inside):
    attempts = resolving_to([OUTSIDE[0], inside])
    with pytest.raises(ForbiddenTargetError):
        post("https://push.example/x", b"", {})
    assert attempts == []


def test_the_address_that_was_checked_is_the_one_connected_to(resolving_to):
    attempts = resolving_to(OUTSIDE[:2], ["127.0.0.1"])
    with pytest.raises(ConnectionError):
        post("https://push.example/x", b"", {})
    assert attempts == OUTSIDE[:2]


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://push.example/x",
        "https://127.0.0.1/x",
        "https://[::1]/x",
        "https://user@push.example/x",
        "https://push.example:port/x",
        "https://push..example/x",
        "https://push.example/a b",
        "https://push.example/\r\nHost: x",
        "https:///x",
        "file:///etc/passwd",
    ],
)
def test_a_bad_address_is_refused_when_it_is_given(beto, endpoint):
    subscription = Device(endpoint, "").subscription
    assert beto.refused("POST", "/notifications/push/", subscription) == "400 invalid"
    assert "endpoint" in beto.problem["errors"]


@pytest.mark.parametrize("name", ["localhost", "2130706433", "0x7f.1"])
def test_loopback_under_another_name_is_switched_off_untouched(beto, wait, name):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        device = Device(f"https://{name}:{listener.getsockname()[1]}/x", "")
        beto.ok("POST", "/notifications/push/", device.subscription)
        beto.ok("POST", "/notifications/test/")
        wait(seconds=0)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert beto.notices() == ["test", "push_off"]


@pytest.mark.parametrize(
    ("chunk", "pause", "error"),
    [(b"H", 0.02, TimeoutError), (b"H" * 65536, 0, ConnectionError)],
    ids=["a trickle", "a flood"],
)
def test_an_answer_that_never_ends_is_cut_off(settings, monkeypatch, chunk, pause, error):
    def babble():
        with suppress(OSError), listener.accept()[0] as link:
            while True:
                link.sendall(chunk)
                time.sleep(pause)

    settings.PUSH_HOSTS = ["127.0.0.1"]
    monkeypatch.setattr(guarded_post, "TIME_LIMIT_SECONDS", 0.5 if pause else 30)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=babble, daemon=True).start()
        with pytest.raises(error):
            post(f"http://127.0.0.1:{listener.getsockname()[1]}/", b"", {})


def test_https_checks_the_certificate(settings, monkeypatch, tmp_path):
    key, name = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=localhost"),
    )
    now = datetime.now(UTC)
    certificate = x509.CertificateBuilder(
        name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1)
    ).add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
    pem = serialization.Encoding.PEM
    (bundle := tmp_path / "localhost.pem").write_bytes(
        certificate.sign(key, SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(bundle)
    settings.PUSH_HOSTS = ["localhost", "127.0.0.1"]
    with running_push_service(tls) as service:
        service.device("").status = 202
        with pytest.raises(ssl.SSLCertVerificationError):
            post(f"https://localhost:{service.server_port}/0", b"", {})
        monkeypatch.setenv("SSL_CERT_FILE", str(bundle))
        assert post(f"https://localhost:{service.server_port}/0", b"", {}).status == 202
        with pytest.raises(ssl.SSLCertVerificationError):
            post(f"https://127.0.0.1:{service.server_port}/0", b"", {})
