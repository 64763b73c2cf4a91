"""Unguessable ids and codes, in letters that survive being read aloud or typed on a phone."""

import hashlib
import re
import unicodedata

from django.utils.crypto import get_random_string

ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
INVITE_LENGTH = 16


def random_text(length: int) -> str:
    return get_random_string(length, ALPHABET)


def text_from(seed: bytes, length: int) -> str:
    """As hard to guess as `random_text`, if the seed is secret and 32 bytes long."""
    number, base = int.from_bytes(seed), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(length))


def new_id() -> str:
    return random_text(12)


def new_invite() -> str:
    return random_text(INVITE_LENGTH)


def is_id(text: str) -> bool:
    return re.fullmatch(r"[a-z0-9]{1,32}", text) is not None


def as_issued(typed: str) -> str:
    """A code without the case, spaces, dashes and stops that typing and pasting add."""
    return re.sub(r"[^a-z0-9]", "", typed.lower())


def mailed_code_in(typed: str) -> str:
    """Extracts a mailed code (eight consonants) from the code, or a pasted subject or mail."""
    plain, half = unicodedata.normalize("NFKC", typed).upper(), "[BCDFGHJKLMNPQRSTVWXZ]{4}"
    found = re.search(rf"\b({half})\W*({half})\b", plain)
    found = found or re.fullmatch(rf"({half})({half})", as_issued(plain).upper())
    return "-".join(found.groups()) if found else typed


def invite_in(typed: str) -> str:
    """Extracts an invite from the bare code or a link, ignoring whatever follows the code."""
    code = re.split(r"/(?:join|club|seat|tv)/|[?&]invite=", typed.lower(), maxsplit=1)[-1]
    whole = re.match(rf"(?:[^a-z0-9]*[a-z0-9]){{{INVITE_LENGTH}}}(?![a-z0-9])", code)
    return as_issued(whole[0] if whole else code)


def digest(secret: str) -> str:
    """Hashes a random secret for storage. It is too long to guess, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()
