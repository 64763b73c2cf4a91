"""Table talk in one tap."""

from django.utils.translation import gettext as _

from games.values.talk import Taunt


def taunt_text(taunt: str) -> str:
    sayings: dict[str, str] = {
        Taunt.DOUBT_ME: _("Go on, doubt me"),
        Taunt.BLUFF: _("I smell a bluff"),
        Taunt.NEVER_LIE: _("I never lie"),
        Taunt.OUCH: _("Ouch"),
        Taunt.WELL_PLAYED: _("Well played"),
    }
    return sayings[taunt]
