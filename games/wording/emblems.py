"""Names for the animals and the colours."""

from django.utils.translation import gettext as _


def animal_names() -> list[tuple[str, str]]:
    return [
        ("llama", _("Llama")),
        ("fox", _("Fox")),
        ("frog", _("Frog")),
        ("owl", _("Owl")),
        ("turtle", _("Turtle")),
        ("octopus", _("Octopus")),
        ("bee", _("Bee")),
        ("cat", _("Cat")),
        ("penguin", _("Penguin")),
        ("parrot", _("Parrot")),
        ("bear", _("Bear")),
        ("whale", _("Whale")),
    ]


def colour_names() -> list[tuple[str, str]]:
    return [
        ("teal", _("Teal")),
        ("red", _("Red")),
        ("gold", _("Gold")),
        ("blue", _("Blue")),
        ("pink", _("Pink")),
        ("green", _("Green")),
        ("purple", _("Purple")),
    ]
