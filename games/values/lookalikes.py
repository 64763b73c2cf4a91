"""Names that could be mistaken for each other, or for staff or a bot."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that draw nothing."""

# A capital I looks like an l, so once case is folded, l and i must count as one letter.
_WITHOUT_CASE = str.maketrans("l1|0_" + BLANKS, "iiio " + " " * len(BLANKS))
# The accents of Latin, Greek and Cyrillic, and variation selectors. Other marks can be vowels.
_ACCENTS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe00-\ufe0f\ufe20-\ufe2f]")

_STAFF = r"admin|administra[td]ora?|modera[td]ora?|moderation|moderacion|staff"
_POSES = re.compile(
    rf"\b(dudo)?({_STAFF})[i\do]*\b|[(\[] *(bot|mod) *[)\]]|\U0001f916"
    r"|^mod\b|^(dudo|bot|stand.?in|supiente|deieted piayer|jugador eiiminado)$"
)


@lru_cache(maxsize=4096)
def skeleton(name: str) -> str:
    """What is left of a name at a glance: no case, accents, or letters in disguise."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    seen = "".join(_passes_for(each) for each in plain if unicodedata.category(each) != "Cf")
    return " ".join(seen.casefold().translate(_WITHOUT_CASE).split())


def _passes_for(character: str) -> str:
    """The ASCII look-alike of a character in either case, or else its first look-alike."""
    if character.isascii() or character in BLANKS:
        return character
    # Unicode's table takes megabytes, which a server whose names are all Latin need not load.
    from confusable_homoglyphs.confusables import confusables_data

    def doubles(of: str) -> list[str]:
        return [each["c"].strip("\u200e") for each in confusables_data.get(of, ())]

    in_ascii = (
        each for each in doubles(character) + doubles(character.swapcase()) if each.isascii()
    )
    small = character.lower()
    return next(in_ascii, None) or min([small, *doubles(small)], key=lambda each: (len(each), each))


def carries(text: str, name: str) -> bool:
    """Whether `text` is `name` however it is spaced or punctuated, or has it as whole words."""
    if not _words(name):
        return bool(name) and name in text
    for read in (_words_at_a_glance, _words_as_typed):
        words, wanted = read(text), read(name)
        if "".join(wanted) in ("".join(words), "".join(filter(str.isalnum, words))):
            return True
        if any(words[at : at + len(wanted)] == wanted for at in range(len(words))):
            return True
    return False


def _words_at_a_glance(text: str) -> list[str]:
    """Splits text into words, reading a digit or a bar as the letter that it looks like."""
    return _words(skeleton(text)) or [text]


def _words_as_typed(text: str) -> list[str]:
    """Splits text into words, treating digits that were tacked on as a word of their own."""
    return [skeleton(word) for word in _words(re.sub(r"\d+", r" \g<0> ", text))]


def _words(text: str) -> list[str]:
    """Splits at spaces and punctuation. Each symbol or Chinese character is a word."""

    def spaced(character: str) -> str:
        kind = unicodedata.category(character)[0]
        if kind in "PZ" or character in BLANKS:
            return " "
        stands_alone = kind == "S" or unicodedata.name(character, "").startswith("CJK")
        return f" {character} " if stands_alone else character

    return "".join(map(spaced, _ACCENTS.sub("", text))).split()


def poses_as_staff_or_bot(name: str) -> bool:
    return _POSES.search(skeleton(name)) is not None


def told_apart(names: Iterable[str]) -> list[str]:
    """Numbers look-alike names after the first. The number goes in front, to survive a cut."""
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
