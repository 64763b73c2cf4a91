from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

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


class NameForm(forms.Form):
    player_name = player_name_field()


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Transfer or recovery code"),
        max_length=200,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
