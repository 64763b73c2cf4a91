"""Dice, bids and calls in words."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.engine.moves import Bid, Call, PlacedBid
from games.wording import voice

# The traditional names of the faces are not translated, just as Dudo and Calza are not.
TRADITIONAL = {
    1: ("as", "ases"),
    2: ("tonto", "tontos"),
    3: ("tren", "trenes"),
    4: ("cuadra", "cuadras"),
    5: ("quina", "quinas"),
    6: ("sexta", "sextas"),
}
PLAIN = {
    1: (pgettext_lazy("face", "ace"), pgettext_lazy("face", "aces")),
    2: (pgettext_lazy("face", "two"), pgettext_lazy("face", "twos")),
    3: (pgettext_lazy("face", "three"), pgettext_lazy("face", "threes")),
    4: (pgettext_lazy("face", "four"), pgettext_lazy("face", "fours")),
    5: (pgettext_lazy("face", "five"), pgettext_lazy("face", "fives")),
    6: (pgettext_lazy("face", "six"), pgettext_lazy("face", "sixes")),
}
FEMININE = ("cuadra", "quina", "sexta")


@voice.kept_by_voice(1024)
def face_name(face: int, quantity: int = 2) -> str:
    one, many = TRADITIONAL[face] if voice.current().traditional_faces else PLAIN[face]
    return str(one if quantity == 1 else many)


def dice_in_digits(quantity: int, face: int) -> str:
    """As in "4 fives"."""
    return f"{quantity} {face_name(face, quantity)}"


def quantities() -> list[str]:
    # Translators: the quantities one to twelve, as they stand before a face: "one ace".
    return _("one two three four five six seven eight nine ten eleven twelve").split()


def bid_in_words(bid: Bid | PlacedBid) -> str:
    """As in "four fives". Past twelve, digits read faster."""
    numbers = quantities()
    if bid.quantity > len(numbers):
        return dice_in_digits(bid.quantity, bid.face)
    face = face_name(bid.face, bid.quantity)
    number = pgettext("feminine", "one") if face in FEMININE else numbers[bid.quantity - 1]
    return f"{number} {face}"


def call_name(call: Call) -> str:
    return call.value.capitalize()
