"""Labels for the house rules."""

from django.utils.translation import gettext as _


def option_label(option: str) -> str:
    return {
        "dice": _("Dice each"),
        "wilds": _("Aces are wild"),
        "ace_bids": _("Bidding aces"),
        "open_on_aces": _("A round may open on aces"),
        "dudo_penalty": _("Dice lost for a wrong Dudo"),
        "bluff_penalty": _("Dice lost for a bid caught by Dudo"),
        "pika": _("Pika, a doubt for one die"),
        "calza": _("Calza, the exact call"),
        "calza_penalty": _("Dice lost for a wrong Calza"),
        "calza_in_palifico": _("Calza in a palifico round"),
        "calza_heads_up": _("Calza with two players left"),
        "palifico": _("Palifico"),
        "palifico_heads_up": _("Palifico with two players left"),
        "loss": _("What a Dudo costs"),
    }[option]


def value_label(value: bool | int | str) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, int):
        return str(value)
    return {
        "halve": _("Halve the quantity"),
        "plain": _("They are the lowest face"),
        "off": _("Never"),
        "each_time": _("At every drop to one die"),
        "once": _("Once for each player"),
        "always": _("Every round"),
        "fixed": _("A fixed number of dice"),
        "gap": _("As many dice as the loser was wrong by"),
    }[value]
