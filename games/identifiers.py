"""Unguessable ids and codes, in letters that survive being read aloud or typed on a phone."""

import hashlib
import re

from django.utils.crypto import get_random_string

ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def random_text(length: int) -> str:
    return get_random_string(length, ALPHABET)


def new_id() -> str:
    return random_text(12)


def new_invite() -> str:
    return random_text(16)


def is_id(text: str) -> bool:
    return re.fullmatch(r"[a-z0-9]{1,32}", text) is not None


def as_issued(typed: str) -> str:
    """A code without the case, spaces, dashes and stops that typing and pasting add."""
    return re.sub(r"[^a-z0-9]", "", typed.lower())


def invite_in(typed: str) -> str:
    """From the code alone, or from its whole link."""
    return as_issued(re.split(r"/join/", typed, flags=re.IGNORECASE)[-1])


def digest(secret: str) -> str:
    """For storing random secrets, which are too long to guess and so need no slow hash."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()
