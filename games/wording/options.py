"""Labels for the house rules."""

from django.utils.translation import gettext as _

from games.engine.rules import OptionValue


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
        "rounds": _("Rounds to play for matchsticks"),
        "at_once": _("Deal all the rounds at once"),
        "least_opening": _("The least opening bid"),
    }[option]


def value_label(value: OptionValue) -> str:
    if value is None:
        return _("None: the last with dice wins")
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
        "any": _("One die"),
        "quarter": _("A quarter of the dice"),
    }[value]
