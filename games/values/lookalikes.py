"""Names that could be mistaken for each other, or for staff or a bot."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Cyrillic and Greek letters, and digits, that pass for Latin letters. "i" stands for "l" too,
# since a capital I does.
_DOUBLES = {
    "a": "\u0430\u03b1",
    "b": "\u0432\u03b2",
    "c": "\u0441",
    "d": "\u0501",
    "e": "\u0435\u03b5",
    "h": "\u043d\u04bb\u03b7",
    "i": "l1|\u0456\u03b9\u0131",
    "k": "\u043a\u03ba",
    "m": "\u043c\u03bc",
    "n": "\u03bd",
    "o": "0\u043e\u03bf",
    "p": "\u0440\u03c1",
    "s": "\u0455",
    "t": "\u0442\u03c4",
    "x": "\u0445\u03c7",
    "y": "\u0443\u03c5",
}
_TO_LATIN = {ord(double): latin for latin, doubles in _DOUBLES.items() for double in doubles}

BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that draw nothing."""
_TO_LATIN |= dict.fromkeys(map(ord, f"_{BLANKS}"), " ")

_STAFF = r"admin|administra[td]ora?|modera[td]ora?|moderation|moderacion|staff"
_POSES = re.compile(
    rf"\b(dudo)?({_STAFF})[i\do]*\b|[(\[] *(bot|mod) *[)\]]|\U0001f916"
    r"|^mod\b|^(dudo|bot|stand.?in|supiente|deieted piayer)$"
)


@lru_cache(maxsize=4096)
def skeleton(name: str) -> str:
    """What is left of a name at a glance: no case, accents, or letters in disguise."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    seen = "".join(each for each in plain if unicodedata.category(each) not in ("Mn", "Cf"))
    return " ".join(seen.translate(_TO_LATIN).split())


def poses_as_staff_or_bot(name: str) -> bool:
    return _POSES.search(skeleton(name)) is not None


def told_apart(names: Iterable[str]) -> list[str]:
    """The first of a name keeps it. Later ones get a number in front, where it is not cut off."""
    taken: set[str] = set()
    labels = []
    for name in names:
        label, number = name, 1
        while skeleton(label) in taken:
            number += 1
            label = f"({number}) {name}"
        taken.add(skeleton(label))
        labels.append(label)
    return labels
