from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.accounts.models import ApiToken, FaceNames
from games.accounts.voices import zone_names
from games.actions.people import passwords
from games.http.forms import NameField, player_name_field
from games.values.emblems import ANIMALS
from games.values.pairing import Challengers
from games.wording.emblems import animal_names, colour_names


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
    challenges_from = forms.ChoiceField(
        label=_("Who may challenge me"),
        choices=[
            (Challengers.KNOWN, _("Past opponents and club mates")),
            (Challengers.EVERYONE, _("Everyone")),
            (Challengers.NOBODY, _("Nobody")),
        ],
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Transfer or recovery code"),
        max_length=200,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


def _password_field(autocomplete: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=_("Password"), max_length=passwords.LONGEST, strip=False, widget=widget
    )


class NewPasswordForm(forms.Form):
    password = _password_field("new-password")


class PasswordSignInForm(forms.Form):
    email = forms.CharField(
        label=_("The address you added"),
        max_length=254,
        widget=forms.TextInput(
            {"autocomplete": "username", "inputmode": "email", "autocapitalize": "none"}
        ),
    )
    password = _password_field("current-password")


class TokenForm(forms.Form):
    name = NameField(ApiToken.NAME_LENGTH, label=_("What is it for?"))
    scope = forms.ChoiceField(
        label=_("It may"),
        choices=[(ApiToken.Scope.READ, _("Only read")), (ApiToken.Scope.PLAY, _("Play as me"))],
    )


class EmblemForm(forms.Form):
    animal = forms.ChoiceField(label=_("Your animal"), choices=animal_names)
    colour = forms.ChoiceField(label=_("Your colour"), choices=colour_names)

    @property
    def animals(self) -> list[tuple[str, str, str]]:
        return [(animal, name, ANIMALS[animal]) for animal, name in animal_names()]
