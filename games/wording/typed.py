"""Numbers, dice and answers as people type them, in any of the site's languages."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

from games.engine.deal import Cup
from games.engine.moves import ACE, FACES
from games.wording.bids import PLAIN, TRADITIONAL, quantities

LONGEST = 80
MOST_IN_A_CUP = 5

_PIPS = dict(zip("⚀⚁⚂⚃⚄⚅", FACES, strict=True))
_DICE = ("die", "dice", "dado", "dados")
_FILLERS = ("and", "an", "y", "un", "una", *_DICE)
_YES, _NO = ("1", "on", "t", "true", "y", "yes", "si"), ("0", "off", "f", "false", "n", "no")
# A bid names no quantity past twelve in words, so the catalogues stop there.
_MORE_NUMBERS = (
    "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty "
    "twentyone twentytwo twentythree twentyfour twentyfive twentysix twentyseven twentyeight "
    "twentynine",
    "trece catorce quince dieciseis diecisiete dieciocho diecinueve veinte "
    "veintiuno veintidos veintitres veinticuatro veinticinco veintiseis veintisiete veintiocho "
    "veintinueve",
)
_TENS = (("thirty forty fifty", ""), ("treinta cuarenta cincuenta", "y"))


@dataclass(frozen=True, slots=True)
class _Words:
    numbers: dict[str, int]
    faces: dict[str, int]
    """Names of faces that are not also numbers, such as "fives" and "ace"."""


def number_in(typed: str, *, least: int, most: int) -> int:
    """Reads a number typed as "15", "15.0", "15 dice" or "quince"."""
    text = re.sub(rf"\s*({'|'.join(_DICE)})?\.?$", "", _plain(typed))
    limits = {"least": least, "most": most}
    if digits := re.fullmatch(r"([+-]?\d+)(?:[.,](\d{1,2}))?", text):
        if int(digits[2] or 0):
            raise ValidationError(_("Dice come whole, so leave out the fraction."))
        number = int(digits[1])
    elif (word := re.sub(r"[\s-]", "", text)) in _words().numbers and text[0] != "-":
        number = _words().numbers[word]
    elif text:
        raise ValidationError(_("Type just one number, such as 6."))
    else:
        raise ValidationError(_("This is empty. Type a number."))
    if number < least:
        raise ValidationError(_("It must be at least %(least)d.") % limits)
    if number > most:
        raise ValidationError(_("It can be at most %(most)d.") % limits)
    return number


def face_in(typed: str) -> int:
    if (face := _face(_plain(typed))) is None:
        raise ValidationError(_("Choose the face of the bid, from 1 to 6."))
    return face


def cup_in(typed: str) -> Cup:
    """Reads a cup typed as "13556", "1/3/5", "A 3 5", "⚀⚂⚄", "2x5" or "an ace and two fives"."""
    text = re.sub("[\u00d7*]", "x", _plain(typed))
    # "A 5 3" begins with an ace, but "a five" and "a 5 and a 3" do not.
    text = re.sub(r"\ba " if " and a " in text else r"\ba (?=[a-z]{3})", "", text)
    # "2 5s" and "two 5's" name the face in the plural, as "two fives" does.
    text = re.sub(r"(?<=\w) +([1-6])['\u2019]?s\b", r"x\1", text)
    text = re.sub(r"(?<=[a-z])x(?=\d)", " x", text)
    parts = [each for each in re.findall(r"[^\W\d_]+|\d|[⚀-⚅]", text) if each not in _FILLERS]
    if text and not parts:
        raise ValidationError(_("Type each die as a number from 1 to 6, such as 1 3 5."))
    cup: list[int] = []
    while parts:
        part, times = parts.pop(0), 1
        count = int(part) if part.isdecimal() else _words().numbers.get(part)
        if count and len(parts) > 1 and parts[0] == "x":
            times, part, parts = count, parts[1], parts[2:]
        elif count and parts and _counts(part, parts[0]):
            times, part = count, parts.pop(0)
        elif count and count > 1 and part.isalpha() and parts and parts[0].isdecimal():
            unclear = _("“%(count)s %(face)s” could be one face or two. Type each die, as in 5 5.")
            raise ValidationError(unclear % {"count": part, "face": parts[0]})
        if (face := _face(part)) is None:
            unknown = _("“%(typed)s” is not a face. Type your dice, each from 1 to 6.")
            raise ValidationError(unknown % {"typed": part})
        cup += [face] * times
    if len(cup) > MOST_IN_A_CUP:
        many = _("That is %(count)d dice, and a cup holds five at most.")
        raise ValidationError(many % {"count": len(cup)})
    return tuple(sorted(cup))


def yes_in(typed: str) -> bool:
    if (text := _plain(typed)) not in (*_YES, *_NO):
        raise ValidationError(_("Say yes or no."))
    return text in _YES


def _counts(number: str, name: str) -> bool:
    """In "two fives" and "one ace" the number counts dice, but in "5 ace" it is a die itself."""
    is_plural = name.endswith("s") and name != "as"
    return name in _words().faces and (is_plural or number == "one")


def _face(part: str) -> int | None:
    words = _words()
    named = {**words.numbers, **words.faces, **_PIPS, "a": ACE}
    face = int(part) if part.isdecimal() else named.get(part)
    return face if face in FACES else None


def _plain(typed: str) -> str:
    """Strips case, accents, wide forms and the invisible marks that pasting brings."""
    if len(typed) > LONGEST:
        raise ValidationError(_("Use %(limit)d characters at most.") % {"limit": LONGEST})
    letters = unicodedata.normalize("NFKD", typed.replace("\u2212", "-")).casefold()
    kept = (each for each in letters if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return "".join(kept).strip()


@cache
def _words() -> _Words:
    numbers = {"zero": 0, "cero": 0, "uno": 1, "una": 1}
    faces = {name: face for face, names in TRADITIONAL.items() for name in names}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            numbers |= {_plain(word): number for number, word in enumerate(quantities(), 1)}
            faces |= {_plain(str(name)): face for face, names in PLAIN.items() for name in names}
    for more in _MORE_NUMBERS:
        numbers |= {word: number for number, word in enumerate(more.split(), 13)}
    for tens, joint in _TENS:
        numbers |= {word: 10 * number for number, word in enumerate(tens.split(), 3)}
        numbers |= {
            f"{word}{joint}{unit}": numbers[word] + number
            for word in tens.split()
            for unit, number in numbers.items()
            if 0 < number < 10
        }
    return _Words(numbers, {name: face for name, face in faces.items() if name not in numbers})
