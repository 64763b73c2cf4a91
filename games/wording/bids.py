"""Dice, bids and calls in words."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.moves import Bid, Call, PlacedBid
from games.wording import voice

# The same in every language, as the game's own words are.
TRADITIONAL = {
    1: ("as", "ases"),
    2: ("tonto", "tontos"),
    3: ("tren", "trenes"),
    4: ("cuadra", "cuadras"),
    5: ("quina", "quinas"),
    6: ("sexta", "sextas"),
}
FEMININE = ("cuadra", "quina", "sexta")


def face_name(face: int, quantity: int = 2) -> str:
    one, many = TRADITIONAL[face] if voice.current().traditional_faces else _plain_names(face)
    return one if quantity == 1 else many


def _plain_names(face: int) -> tuple[str, str]:
    return {
        1: (pgettext("face", "ace"), pgettext("face", "aces")),
        2: (pgettext("face", "two"), pgettext("face", "twos")),
        3: (pgettext("face", "three"), pgettext("face", "threes")),
        4: (pgettext("face", "four"), pgettext("face", "fours")),
        5: (pgettext("face", "five"), pgettext("face", "fives")),
        6: (pgettext("face", "six"), pgettext("face", "sixes")),
    }[face]


def dice_in_digits(quantity: int, face: int) -> str:
    """As in "4 fives"."""
    return f"{quantity} {face_name(face, quantity)}"


def bid_in_words(bid: Bid | PlacedBid) -> str:
    """As in "four fives". Past twelve, digits read faster."""
    # Translators: the quantities one to twelve, as they stand before a face: "one ace".
    numbers = _("one two three four five six seven eight nine ten eleven twelve").split()
    if bid.quantity > len(numbers):
        return dice_in_digits(bid.quantity, bid.face)
    face = face_name(bid.face, bid.quantity)
    number = pgettext("feminine", "one") if face in FEMININE else numbers[bid.quantity - 1]
    return f"{number} {face}"


def call_name(call: Call) -> str:
    return call.value.capitalize()
