from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.accounts.models import FaceNames
from games.accounts.preferences import zone_names
from games.names import PLAYER_NAME_LENGTH, clean_name


class NameField(forms.CharField):
    def __init__(self, length: int, **kwargs: Any) -> None:
        self.length = length
        super().__init__(**kwargs)
        self.widget.attrs |= {"maxlength": length, "dir": "auto"}

    def to_python(self, value: Any) -> str:
        return clean_name(value or "", max_length=self.length, may_be_empty=not self.required)


def player_name_field() -> NameField:
    widget = forms.TextInput({"autocomplete": "nickname", "autocapitalize": "words"})
    return NameField(PLAYER_NAME_LENGTH, label=_("Your name"), widget=widget)


def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(zone_names())]


class PreferencesForm(forms.Form):
    name = player_name_field()
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [("", _("Ask my phone")), *_zones()], required=False
    )
    face_names = forms.ChoiceField(
        label=_("Names for the faces"),
        choices=[
            (FaceNames.PLAIN, _("Plain: twos, threes, fours")),
            (FaceNames.TRADITIONAL, _("Traditional: tontos, trenes, cuadras")),
        ],
    )
    odds_hint = forms.BooleanField(
        label=_("Show me the odds, where a table allows it"), required=False
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Transfer or recovery code"),
        max_length=200,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
