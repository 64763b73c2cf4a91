"""Form fields and helpers shared by the site and admin."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from games.identifiers import digest
from games.values.names import (
    PLAYER_NAME_LENGTH,
    clean_name,
    clean_player_name,
    clean_prose,
    without_debris,
)
from games.values.refusals import RefusedError


class NameField(forms.CharField):
    def __init__(self, length: int, **kwargs: Any) -> None:
        self.length = length
        super().__init__(**kwargs)
        self.widget.attrs |= {"maxlength": length, "dir": "auto"}

    def to_python(self, value: Any) -> str:
        return clean_name(value or "", max_length=self.length, may_be_empty=not self.required)


class PlayerNameField(NameField):
    def to_python(self, value: Any) -> str:
        return clean_player_name(value or "")


class ProseField(forms.CharField):
    def __init__(self, length: int, **kwargs: Any) -> None:
        self.length = length
        super().__init__(**kwargs)
        self.widget.attrs |= {"maxlength": length, "dir": "auto"}

    def to_python(self, value: Any) -> str:
        if not self.required and not without_debris(value or "").strip():
            return ""
        return clean_prose(value or "", max_length=self.length)


def player_name_field() -> NameField:
    widget = forms.TextInput({"autocomplete": "nickname", "autocapitalize": "words"})
    return PlayerNameField(PLAYER_NAME_LENGTH, label=_("Your name"), widget=widget)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def next_page(request: HttpRequest, otherwise: str) -> str:
    """Returns the `next` address if it is on this site, or else the URL named `otherwise`."""
    asked = request.POST.get("next") or request.GET.get("next") or ""
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None)
    return asked if is_ours else reverse(otherwise)


def form_key(request: HttpRequest) -> str:
    """Returns a digest of the posted form, by which an action recognises a repeat."""
    return digest(request.POST.urlencode()) if request.POST.get("nonce") else ""


@contextmanager
def refusals_shown_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Shows a `RefusedError` as the form's error, so that nothing typed is lost."""
    try:
        yield
    except RefusedError as refusal:
        form.add_error(field, refusal.detail)


def form_page(
    request: HttpRequest, template: str, form: forms.BaseForm, /, **context: Any
) -> HttpResponse:
    # The browser then scrolls to the first fault, however far down the page it is.
    if faulty := next((field for field in form if field.errors and not field.is_hidden), None):
        faulty.field.widget.attrs["autofocus"] = True
    return render(request, template, {"form": form, **context}, status=400 if form.errors else 200)
