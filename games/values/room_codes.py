"""Five letters that lead to a table, for people in one room."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.crypto import get_random_string

LENGTH = 5
LETTERS = "BCDFGHJKMNPRSTVWXZ"
"""With no vowels a code spells no word. L and Q are left out too, as they look like I and O."""
LIFE = timedelta(hours=1)

# Rude words and slurs, in English and Spanish, that can be read without their vowels.
_RUDE = re.compile(
    "BCH|BST|BTCH|CBR|CK|CNT|CRP|CSM|CTM|DMN|FG|FK|HDP|JDR|JZ|KK|MRC|MRD|NG|NZ|PCH|PDJ|PNS|PRN|PT"
    "|RP|SHT|SPC|SX|TWT|VRG|WNK|WTF|ZRR"
)


@dataclass(frozen=True, slots=True)
class RoomCode:
    code: str
    expires_at: datetime


def new_code() -> str:
    while not is_fit_to_show(code := get_random_string(LENGTH, LETTERS)):
        pass
    return code


def is_fit_to_show(code: str) -> bool:
    """A doubled letter is easily misread from across a room, and some are offensive."""
    return not (_RUDE.search(code) or re.search(r"(.)\1", code))


def as_typed(typed: str) -> str:
    """Drops the case, the wide forms, and the spaces and stops that typing and pasting add."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed[:100])).upper()
