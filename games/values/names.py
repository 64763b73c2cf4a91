"""Names, talk and notes: tidied as people type them, refused when they could do harm."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.values.lookalikes import BLANKS, poses_as_staff_or_bot

PLAYER_NAME_LENGTH = 40
TABLE_NAME_LENGTH = 60
DELETED_NAME = "Deleted player"
PROGRAM_MARK = "\U0001f916"
"""It goes before a program's name. No name may hold it, so nobody can put it on."""

# The most characters that Unicode composes into one.
_MOST_IN_A_LETTER = 4
# This mark reverses the text after it. Dropping it would change the text, so it is refused.
_RIGHT_TO_LEFT_OVERRIDE = "\u202e"
# Emoji sequences and several scripts need the joiners; regional flags need the tags.
_NEEDED_FORMATTING = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}


def marked(name: str, *, is_program: bool) -> str:
    return f"{PROGRAM_MARK} {name}" if is_program else name


def without_debris(typed: str) -> str:
    """Drops the invisible formatting marks that come with pasted text."""
    kept = {*_NEEDED_FORMATTING, _RIGHT_TO_LEFT_OVERRIDE}
    return "".join(each for each in typed if unicodedata.category(each) != "Cf" or each in kept)


def clean_name(typed: str, *, max_length: int, may_be_empty: bool = False) -> str:
    text = without_debris(typed).strip()
    refuse_stray_characters(text)
    name = _composed(" ".join(text.split()), max_length)
    if not any(map(_is_visible, name)) and (name or not may_be_empty):
        raise ValidationError(_("Type a name with at least one letter, number or symbol."))
    return name


def clean_player_name(typed: str) -> str:
    name = clean_name(typed, max_length=PLAYER_NAME_LENGTH)
    if poses_as_staff_or_bot(name):
        raise ValidationError(
            _("That could be taken for a moderator or a bot. Choose another name.")
        )
    return name


def clean_prose(typed: str, *, max_length: int, lines: bool = False) -> str:
    """A message is one line. Notes keep their lines and their spacing."""
    rows = without_debris(typed).splitlines()
    text = _composed("\n".join(rows) if lines else " ".join(" ".join(rows).split()), max_length)
    refuse_stray_characters("".join(text.split()))
    if not lines and not any(map(_is_visible, text)):
        raise ValidationError(_("Type something first."))
    return text


def refuse_stray_characters(text: str) -> None:
    for character in text:
        category = unicodedata.category(character)
        if category in ("Cc", "Cs", "Cf", "Zl", "Zp") and character not in _NEEDED_FORMATTING:
            raise ValidationError(
                _("Remove the hidden character %(code)s.") % {"code": f"U+{ord(character):04X}"}
            )


def _composed(text: str, max_length: int) -> str:
    """Normalises to NFC. That takes quadratic time, so overlong text is refused first."""
    could_fit = len(text) <= _MOST_IN_A_LETTER * max_length
    if could_fit and len(composed := unicodedata.normalize("NFC", text)) <= max_length:
        return composed
    raise ValidationError(_("Use %(limit)d characters at most.") % {"limit": max_length})


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    # Emoji newer than this Python are unassigned (Cn) to it.
    return (category[0] in "LNPS" or category == "Cn") and character not in BLANKS
