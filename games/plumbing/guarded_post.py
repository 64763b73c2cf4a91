"""Posts to an address that a user supplied, without letting it reach into our own network."""

import io
import re
import socket
import ssl
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from http.client import HTTPConnection, HTTPException, HTTPResponse
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, NamedTuple, cast
from urllib.parse import SplitResult, urlsplit

from django.conf import settings
from django.utils.http import parse_http_date_safe

TIME_LIMIT_SECONDS = 10
MOST_OF_A_REFUSAL = 2048

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Older Pythons wrongly treat part of this reserved block as public.
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")


class ForbiddenTargetError(Exception):
    pass


class Answer(NamedTuple):
    status: int
    retry_after: timedelta | None
    refusal: bytes = b""
    """The start of a 4xx's body. It may be matched against known errors, but is never shown."""


def check_url(url: str) -> SplitResult:
    """Makes the checks that need no DNS lookup, and returns the parsed URL."""
    try:
        parts = urlsplit(url)
        host, _port = parts.hostname, parts.port
        (host or "").encode("idna")
    except ValueError:
        raise ForbiddenTargetError from None
    if not host or parts.username is not None or not all("!" <= each <= "~" for each in url):
        raise ForbiddenTargetError
    if parts.scheme not in (("https", "http") if host in settings.PUSH_HOSTS else ("https",)):
        raise ForbiddenTargetError
    with suppress(ValueError):
        _check_address(host, ip_address(host))
    return parts


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return (
            address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
        )
    if address in _NAT64:
        return is_public(IPv4Address(int(address) & 0xFFFFFFFF))
    if inside := address.ipv4_mapped or address.sixtofour:
        return is_public(inside)
    return address in _GLOBAL_UNICAST and address.is_global and not address.teredo


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    """Only the head of the answer is read, with the start of a 4xx. No redirect is followed."""
    parts = check_url(url)
    ends = time.monotonic() + TIME_LIMIT_SECONDS
    with _connect(parts, ends) as link:
        request = HTTPConnection(parts.netloc)
        request.sock = link
        link.settimeout(_left(ends))
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        request.request(
            "POST", target, body, {"Host": parts.netloc, "Connection": "close", **headers}
        )
        return _answer(link, ends)


def _connect(parts: SplitResult, ends: float) -> socket.socket:
    """Connects to the very address that was checked, so a name cannot change in between."""
    host, secure = parts.hostname or "", parts.scheme == "https"
    port = parts.port or (443 if secure else 80)
    found = [str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    for address in found:
        _check_address(host, ip_address(address))
    for tried, address in enumerate(found):
        with suppress(OSError):
            link = socket.create_connection(
                (address, port), _left(ends) / min(2, len(found) - tried)
            )
            break
    else:
        raise ConnectionError("No address answered")
    if not secure:
        return link
    with link:
        link.settimeout(_left(ends))
        return ssl.create_default_context().wrap_socket(link, server_hostname=host)


def _check_address(host: str, address: IPv4Address | IPv6Address) -> None:
    if host not in settings.PUSH_HOSTS and not is_public(address):
        raise ForbiddenTargetError


class _Deadline(io.RawIOBase):
    """A socket's timeout is for each read. This one covers them all, so a trickle is cut off."""

    def __init__(self, link: socket.socket, ends: float) -> None:
        self.link, self.ends = link, ends

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.link.settimeout(_left(self.ends))
        return self.link.recv_into(buffer)

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)


def _answer(link: socket.socket, ends: float) -> Answer:
    response = HTTPResponse(cast(socket.socket, _Deadline(link, ends)))
    try:
        response.begin()
    except HTTPException:
        raise ConnectionError("The answer is not HTTP") from None
    refusal = b""
    if 400 <= response.status < 500:
        with suppress(OSError, HTTPException):
            refusal = response.read(MOST_OF_A_REFUSAL)
    return Answer(response.status, _wait(response.getheader("Retry-After", "").strip()), refusal)


def _wait(retry_after: str) -> timedelta | None:
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", retry_after):
        return timedelta(seconds=float(retry_after))
    moment = parse_http_date_safe(retry_after)
    return timedelta(seconds=moment - time.time()) if moment else None


def _left(ends: float) -> float:
    if (left := ends - time.monotonic()) <= 0:
        raise TimeoutError
    return left
