"""A start with bad or missing settings stops, and says which."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured

from dudo_site import environment
from tests.support.certificates import self_signed
from tests.support.environment import POSTGRES_URL, ROOT, needs_postgres, program
from tests.support.server import Cluster, Server
from tests.support.services import empty_database
from tests.support.waiting import free_port


def refusal(server, *command):
    stopped = server.manage(*command)
    assert stopped.returncode == 1
    assert "hunter2" not in stopped.stderr
    assert "Traceback" not in stopped.stderr
    return stopped.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://dudo:hunter2@127.0.0.1/dudo"),
        ("DATABASE_URL", "postgres://dudo:hunter2@127.0.0.1"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/dudo"),
        ("EMAIL_URL", "smtp://dudo:hunter2@127.0.0.1:port"),
        ("DUDO_MAIL_FROM", "Dudo"),
        ("DUDO_BASE_URL", "https://example.org/dudo"),
        ("DUDO_BASE_URL", "https://mi_casa.example.org"),
        ("DUDO_RATE_LIMITS", "maybe"),
        ("DUDO_PROXY_COUNT", "one"),
        ("DUDO_DATA_DIR", __file__),
    ],
)
@pytest.mark.once
def test_a_bad_setting_is_named(tmp_path, name, value):
    assert name in refusal(Server(tmp_path, **{name: value}), "serve")


@pytest.mark.once
def test_a_database_that_does_not_answer_is_named(tmp_path):
    server = Server(tmp_path, DATABASE_URL=f"postgres://dudo:hunter2@127.0.0.1:{free_port()}/dudo")
    assert "DATABASE_URL" in refusal(server, "serve", "--port", str(server.port))


@pytest.mark.parametrize("command", [["web"], ["worker", "clock"], ["beat"]], ids=" ".join)
@pytest.mark.once
def test_a_separate_process_names_all_that_it_lacks(tmp_path, command):
    server = Server(tmp_path, DUDO_BASE_URL="https://dudo.example.org", DUDO_SECRET_KEY="short")
    told = refusal(server, *command)
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DUDO_SECRET_KEY", "DUDO_PROXY_COUNT"):
        assert name in told
    assert "DUDO_BASE_URL" not in told


@needs_postgres
def test_a_separate_process_will_not_start_on_a_database_that_is_not_migrated(tmp_path):
    with empty_database(POSTGRES_URL) as database:
        shared = {"DATABASE_URL": database, "REDIS_URL": f"redis://127.0.0.1:{free_port()}/0"}
        server = Cluster(tmp_path, **shared)
        assert "needs `migrate`" in refusal(server, "beat")


@pytest.mark.once
def test_djangos_deployment_check_is_clean_over_https_and_not_over_http(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    server = Server(tmp_path)
    # The two that are silenced urge HSTS for subdomains, and preloading.
    clean = server.manage(*check, DUDO_BASE_URL="https://dudo.example.org")
    assert clean.stdout == "System check identified no issues (2 silenced).\n", clean.stderr
    assert "SESSION_COOKIE_SECURE" in server.manage(*check).stderr


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://Ñandú.example.org/", "https://xn--and-6ma2c.example.org"),
        ("https://dudo.example.org.:443", "https://dudo.example.org"),
        ("'http://[::1]:8000'", "http://[::1]:8000"),
    ],
)
def test_a_base_url_is_taken_as_a_browser_would_send_it(monkeypatch, typed, meant):
    monkeypatch.setenv("DUDO_BASE_URL", typed)
    assert environment.base_url() == meant


def test_quotes_around_a_value_are_not_part_of_it(monkeypatch, tmp_path):
    monkeypatch.setenv("DUDO_DATA_DIR", f'"{tmp_path}"')
    monkeypatch.setenv("DUDO_MAIL_FROM", '"Dudo <dudo@example.org>"')
    assert environment.data_dir(None) == tmp_path
    assert environment.sender("") == "Dudo <dudo@example.org>"


@pytest.mark.parametrize("key", [None, "\n"], ids=["missing", "empty"])
def test_a_lost_key_is_not_silently_replaced(tmp_path, key):
    (tmp_path / "dudo.sqlite3").touch()
    if key:
        (tmp_path / "secret_key").write_text(key)
    with pytest.raises(ImproperlyConfigured, match="secret_key is missing or empty"):
        environment.secret_key(tmp_path)


def cut_short(file):
    file.write_bytes(file.read_bytes()[:6000])


def read_only(file):
    """By its header, since no mode stops root."""
    whole = file.read_bytes()
    file.write_bytes(whole[:18] + b"\x03" + whole[19:])


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda file: file.write_bytes(b""), "is empty"),
        (cut_short, "damaged"),
        (read_only, "cannot be written"),
    ],
)
@pytest.mark.once
def test_a_database_that_cannot_be_trusted_stops_the_start(tmp_path, harm, words):
    server = Server(tmp_path, DUDO_SECRET_KEY="for this test")
    (file := tmp_path / "data/dudo.sqlite3").parent.mkdir()
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE ballast AS SELECT zeroblob(50000)")
    harm(file)
    assert words in refusal(server, "serve", "--port", str(server.port))


@pytest.mark.once
def test_celery_takes_only_a_redis_whose_certificate_is_trusted(tmp_path):
    (certificate, key, _context), port = self_signed(tmp_path), free_port()
    tls = f"--tls-port {port} --tls-cert-file {certificate} --tls-key-file {key}"
    options = f"--bind 127.0.0.1 --port 0 --tls-auth-clients no {tls}".split()
    server = Server(tmp_path, REDIS_URL=f"rediss://localhost:{port}/0")
    script = "from dudo_site.celery import app; app.connection().ensure_connection(max_retries=0)"
    command = [program("redis-server"), *options]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as redis:
        try:
            assert any("eady to accept" in line for line in redis.stdout)
            assert "CERTIFICATE_VERIFY_FAILED" in server.manage("shell", "-c", script).stderr
            assert server.manage("shell", "-c", script, SSL_CERT_FILE=certificate).returncode == 0
        finally:
            redis.kill()


@pytest.mark.once
def test_systemd_accepts_the_units(tmp_path):
    for unit in (ROOT / "deploy/systemd").iterdir():
        here = unit.read_text().replace("/opt/dudo/bin/dudo", sys.executable)
        (tmp_path / unit.name).write_text(here)
    command = [program("systemd-analyze"), "verify", *tmp_path.iterdir()]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert (checked.returncode, "dudo" in checked.stderr) == (0, False), checked.stderr


@pytest.mark.once
@pytest.mark.parametrize(
    ("chosen", "sent"),
    [("", "max-age=31536000"), ("subdomains", "max-age=31536000; includeSubDomains")],
)
def test_hsts_binds_subdomains_only_when_asked(tmp_path, chosen, sent):
    ask = (
        "from django.test import Client;"
        "answer = Client().get('/api/v1/nothing/', secure=True, HTTP_HOST='localhost');"
        "print(answer['Strict-Transport-Security'])"
    )
    server = Server(tmp_path, DUDO_BASE_URL="https://dudo.example.org", DUDO_HSTS=chosen)
    assert server.manage("shell", "--no-imports", "-c", ask).stdout.strip() == sent
