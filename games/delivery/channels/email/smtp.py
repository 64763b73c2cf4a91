"""Talking to the mail server: a connection that is kept, and what its refusals mean."""

import re
import smtplib
import ssl
import threading
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import parseaddr
from functools import cached_property
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend as DjangosBackend

from games.delivery.channels.transport import DeadChannelError, NotSentError
from games.plumbing import links

KEEP_SECONDS = 60

# These codes mean no such mailbox, mailbox moved (RFC 3463) and domain takes no mail (RFC 7505).
_GONE = re.compile(r"5\.1\.(1|6|10)\b")
_GONE_IN_WORDS = re.compile(r"user unknown|unknown user|no such (user|mailbox)|mailbox not found")
_STATUS = re.compile(r"[245]\.\d{1,3}\.\d{1,3}")
_kept = threading.local()


class EmailBackend(DjangosBackend):
    @property
    def connection_class(self) -> Any:
        """Greets by the site's name. Django uses the machine's, which strict servers refuse."""
        connect = super().connection_class
        return lambda *at, **options: connect(*at, **options | {"local_hostname": our_name()})

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        if settings.MAIL_CERTIFICATE:
            context.load_verify_locations(settings.MAIL_CERTIFICATE)
            # A home-made certificate is seldom a well-formed authority.
            context.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN
        return context

    def open(self) -> bool | None:
        """Adds sign-in with a UTF-8 password (RFC 4616), because smtplib can send only ASCII."""
        password = self.password or ""
        if f"{self.username}{password}".isascii():
            return super().open()
        self.password = ""
        try:
            opened = super().open()
        finally:
            self.password = password
        if opened and self.connection:
            self.connection.ehlo_or_helo_if_needed()
            proof = b64encode(f"\0{self.username}\0{password}".encode()).decode()
            code, words = self.connection.docmd("AUTH", f"PLAIN {proof}")
            if code != 235:
                raise smtplib.SMTPAuthenticationError(code, words)
        return opened


def our_name() -> str:
    """A full domain name, or else an address in brackets, as RFC 5321 asks of a greeting."""
    site = urlsplit(links.absolute("/")).hostname or ""
    senders = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    for name in (site, senders):
        if re.fullmatch(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]+", name, re.IGNORECASE):
            return name
    with suppress(ValueError):
        return f"[IPv6:{site}]" if ip_address(site).version == 6 else f"[{site}]"
    return "[127.0.0.1]"


def send(mail: EmailMessage) -> None:
    """Sends on the connection that this thread keeps, or on a new one if that has been closed."""
    server = (settings.EMAIL_BACKEND, settings.EMAIL_HOST, settings.EMAIL_PORT)
    with replies_explained():
        if getattr(_kept, "server", None) == server and time.monotonic() < _kept.until:
            try:
                return _send(mail, server)
            except smtplib.SMTPException as error:
                if not _is_a_goodbye(error):
                    raise
        _hang_up()
        _kept.backend = get_connection()
        _kept.backend.open()
        return _send(mail, server)


@contextmanager
def replies_explained() -> Iterator[None]:
    try:
        yield
    except smtplib.SMTPRecipientsRefused as error:
        code, words = next(iter(error.recipients.values()))
        cause = _without_addresses(code, words)
        raise (DeadChannelError if _says_gone(code, cause) else NotSentError)(cause) from error
    except smtplib.SMTPResponseException as error:
        raise NotSentError(_without_addresses(error.smtp_code, error.smtp_error)) from error


def _send(mail: EmailMessage, server: object) -> None:
    _kept.server = None
    _kept.backend.send_messages([mail])
    _kept.server, _kept.until = server, time.monotonic() + KEEP_SECONDS


def _hang_up() -> None:
    if backend := vars(_kept).pop("backend", None):
        with suppress(OSError):
            backend.close()


def _is_a_goodbye(error: Exception) -> bool:
    closing = getattr(error, "smtp_code", None) == 421
    return closing or isinstance(error, smtplib.SMTPServerDisconnected)


def _says_gone(code: int, cause: str) -> bool:
    """Whether the mailbox is gone. A 5xx alone can also mean a full one, or a fault of ours."""
    if code < 500 or "sender" in cause.lower():
        return False
    status = _STATUS.search(cause)
    return bool(_GONE.match(status[0]) if status else _GONE_IN_WORDS.search(cause.lower()))


def _without_addresses(code: int, reply: Any) -> str:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else str(reply)
    words = (each.strip(".,:;") for each in text.split())
    kept = (each for each in words if each.isalpha() or _STATUS.fullmatch(each))
    return " ".join(["SMTP", str(code), *kept])
