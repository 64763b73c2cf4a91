"""A start with bad or missing settings stops, and says which."""

import pytest

from tests.support.environment import POSTGRES_URL, needs_postgres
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
    clean = server.manage(*check, DUDO_BASE_URL="https://dudo.example.org")
    assert clean.stdout == "System check identified no issues (0 silenced).\n", clean.stderr
    assert "SESSION_COOKIE_SECURE" in server.manage(*check).stderr
