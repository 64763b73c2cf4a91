"""Turns environment variables into settings, and names the variable when one is wrong."""

import os
import secrets
import tempfile
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

DATABASE_FILE, KEY_FILE = "dudo.sqlite3", "secret_key"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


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
    # The value stays out of the messages, since it may hold a password.
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} is not a URL. Check its port, and percent-encode its password."
        ) from None
    if parts.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}")
    return value


def base_url() -> str:
    value = url("DUDO_BASE_URL", "http", "https").rstrip("/").lower()
    parts = urlsplit(value)
    if value and (not parts.hostname or parts.path or parts.query):
        raise ImproperlyConfigured(
            "DUDO_BASE_URL must be a host with no path, such as https://dudo.example.org"
        )
    return value


def data_dir(checkout: Path | None) -> Path:
    users_data = Path(text("XDG_DATA_HOME", "~/.local/share"))
    default = checkout / "data" if checkout else users_data / "dudo"
    folder = Path(text("DUDO_DATA_DIR", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"DUDO_DATA_DIR: cannot use {folder} as a folder ({error.strerror})."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    if key := text("DUDO_SECRET_KEY"):
        return key
    kept = folder / KEY_FILE
    try:
        if not kept.exists():
            # Written aside and then moved, so that a crash cannot leave half a key.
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
            # FULL, so that an acknowledged move survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        if not config["NAME"]:
            raise ImproperlyConfigured("DATABASE_URL must end in the name of a database.")
        options = {
            "connect_timeout": 5,
            # Or a server that vanishes would hold a thread for a quarter of an hour.
            "tcp_user_timeout": 15_000,
            # Quoting values here, and planning each query afresh there, cost more than the query.
            "server_side_binding": True,
            "prepare_threshold": 5,
        }
    return {
        **config,
        "OPTIONS": options | config.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }


def redis_url() -> str:
    address = url("REDIS_URL", "redis", "rediss")
    if (number := urlsplit(address).path.strip("/")) and not number.isdecimal():
        raise ImproperlyConfigured("REDIS_URL must end in a database's number, such as /0.")
    return address


def sender(default: str) -> str:
    value = text("DUDO_MAIL_FROM", default)
    if "@" not in parseaddr(value)[1] or not value.isprintable():
        raise ImproperlyConfigured("DUDO_MAIL_FROM must look like: Dudo <dudo@example.org>")
    return value


def email() -> dict[str, Any]:
    address = url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "consolemail")
    config: dict[str, Any] = environ.Env.email_url_config(address or "consolemail://")
    usual_port = 465 if config.get("EMAIL_USE_SSL") else 587 if config.get("EMAIL_USE_TLS") else 25
    return config | {"EMAIL_PORT": config["EMAIL_PORT"] or usual_port}
