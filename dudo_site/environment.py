"""Turns environment variables into settings, and names the variable when one is wrong."""

import os
import re
import secrets
import ssl
import tempfile
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import environ
import idna
from django.core.exceptions import ImproperlyConfigured

DATABASE_FILE, KEY_FILE = "dudo.sqlite3", "secret_key"
LOG_BYTES = 4 * 1024 * 1024


def text(name: str, default: str = "") -> str:
    """Reads a variable, and strips the quotes that Docker's --env-file leaves around a value."""
    value = os.environ.get(name, "").strip()
    quoted = re.fullmatch(r"""(["'])(.*)\1""", value)
    return (quoted[2].strip() if quoted else value) or default


def one_of(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        choices = " or ".join(map(repr, (default, *others)))
        raise ImproperlyConfigured(f"{name} must be {choices}, not {value!r}.")
    return value


def switch(name: str, *, default: bool) -> bool:
    return (one_of(name, "on", "off") if default else one_of(name, "off", "on")) == "on"


def count(name: str) -> int:
    value = text(name, "0")
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def url(name: str, *schemes: str) -> str:
    value = text(name)
    if not value:
        return ""
    # People often paste a password with a bare # or /, so it is percent-encoded here.
    if given := re.fullmatch(r"([\w+]+://)([^:/]*):(.*)(@[^@]*)", value):
        user, password = (quote(unquote(each), safe="") for each in given.group(2, 3))
        value = f"{given[1]}{user}:{password}{given[4]}"
    # The value stays out of the messages, since it may hold a password.
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(f"{name} is not a URL. Check its host and its port.") from None
    if parts.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}")
    return value


def base_url() -> str:
    """Returns DUDO_BASE_URL as a browser sends it: in ASCII, with no final dot or default port."""
    if not (value := url("DUDO_BASE_URL", "http", "https").rstrip("/").lower()):
        return ""
    parts = urlsplit(value)
    if not parts.hostname or parts.path or parts.query or parts.fragment or "@" in parts.netloc:
        raise ImproperlyConfigured(
            "DUDO_BASE_URL must be a host with no path, such as https://dudo.example.org"
        )
    host = f"[{parts.hostname}]" if ":" in parts.hostname else _in_ascii(parts.hostname)
    is_usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" + ("" if is_usual else f":{parts.port}")


def _in_ascii(typed: str) -> str:
    host = typed.rstrip(".")
    with suppress(idna.IDNAError):
        host = host if host.isascii() else idna.encode(host, uts46=True).decode()
    if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", host):
        raise ImproperlyConfigured(
            "DUDO_BASE_URL's host may hold only letters, digits, hyphens and dots, and so no _."
        )
    return host


def data_dir(checkout: Path | None) -> Path:
    users_data = Path(text("XDG_DATA_HOME", "~/.local/share"))
    default = checkout / "data" if checkout else users_data / "dudo"
    folder = Path(text("DUDO_DATA_DIR", str(default))).expanduser().resolve()
    literal = Path(os.environ.get("DUDO_DATA_DIR") or folder).resolve()
    if literal != folder and (literal / DATABASE_FILE).exists():
        raise ImproperlyConfigured(f"DUDO_DATA_DIR means {folder}. Move {literal} there first.")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"DUDO_DATA_DIR: cannot use {folder} as a folder ({error.strerror})."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    # Quotes are not stripped from the key, because a changed key would sign every browser out.
    if key := os.environ.get("DUDO_SECRET_KEY", "").strip():
        return key
    kept = folder / KEY_FILE
    try:
        if not kept.exists() or not kept.read_text().strip():
            if (folder / DATABASE_FILE).exists():
                raise ImproperlyConfigured(
                    f"DUDO_DATA_DIR: {folder} has a database, but its {KEY_FILE} is missing or "
                    "empty. Put it back from a backup, or set DUDO_SECRET_KEY. With a new key, "
                    "every browser is signed out."
                )
            # The key is written to a temporary file first, so a crash cannot leave half of it.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(kept)
        return kept.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"DUDO_DATA_DIR: cannot keep a key in {folder} ({error.strerror})."
        ) from None


def database(folder: Path) -> dict[str, Any]:
    address = url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    config: dict[str, Any] = (
        environ.Env.db_url_config(address)
        if address
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / DATABASE_FILE}
    )
    if config["ENGINE"].endswith("sqlite3"):
        options = {
            # Taking the write lock at BEGIN is what serialises moves on SQLite.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # synchronous=FULL makes an acknowledged move survive a power cut. On macOS a write
            # reaches the disk only with fullfsync.
            # storage/checkpoints.py says why no connection makes checkpoints of its own.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_BYTES}",
        }
    else:
        if not config["NAME"]:
            raise ImproperlyConfigured("DATABASE_URL must end in the name of a database.")
        options = {
            "connect_timeout": 5,
            # Without this, a database that vanishes would block a thread for 15 minutes.
            "tcp_user_timeout": 15_000,
            # Quoting values in Python and planning a query anew cost more than running it.
            "server_side_binding": True,
            "prepare_threshold": 5,
        }
    return {
        **config,
        "OPTIONS": options | config.get("OPTIONS", {}),
        # A pooler such as PgBouncer would lose a cursor between two transactions.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }


def redis_url() -> str:
    address = url("REDIS_URL", "redis", "rediss")
    if (number := urlsplit(address).path.strip("/")) and not number.isdecimal():
        raise ImproperlyConfigured("REDIS_URL must end in a database's number, such as /0.")
    if address.startswith("rediss://") and "ssl_" in address and "ssl_cert_reqs" not in address:
        return f"{address}&ssl_cert_reqs=required"
    return address


def sender(default: str) -> str:
    value = text("DUDO_MAIL_FROM", default)
    local, at, _domain = parseaddr(value)[1].rpartition("@")
    if not (local and at and value.isprintable()):
        raise ImproperlyConfigured("DUDO_MAIL_FROM must look like: Dudo <dudo@example.org>")
    return value


def certificate(name: str) -> str:
    if file := text(name):
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(file)
        except OSError as error:
            message = f"{name} must name a readable file with a PEM certificate ({error.strerror})."
            raise ImproperlyConfigured(message) from None
    return file


def email() -> dict[str, Any]:
    address = url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "consolemail")
    config: dict[str, Any] = environ.Env.email_url_config(address or "consolemail://")
    if address.startswith("smtp"):
        config["EMAIL_BACKEND"] = "games.delivery.channels.email.smtp.EmailBackend"
    usual_port = 465 if config.get("EMAIL_USE_SSL") else 587 if config.get("EMAIL_USE_TLS") else 25
    return config | {"EMAIL_PORT": config["EMAIL_PORT"] or usual_port}
