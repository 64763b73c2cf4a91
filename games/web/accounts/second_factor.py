"""Codes from an authenticator app, for staff."""

from base64 import b32encode

import segno
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.http.forms import form_page, posted
from games.http.requests import SignedInRequest
from games.identifiers import as_issued
from games.moderation.staff import audit

PASSED = "second_factor"


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=20,
        widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


def is_owed(request: HttpRequest) -> bool:
    """Whether a code is still needed. It is checked per session, so no sign-in skips it."""
    device = TOTPDevice.objects.filter(user=request.user.pk, confirmed=True).first()
    return request.session.get(PASSED) != device.pk if device else settings.STAFF_NEED_2FA


def set_up_or_verify(request: SignedInRequest, context: dict[str, object]) -> HttpResponse:
    staff = request.user
    form = CodeForm(posted(request))
    with transaction.atomic():
        # Locked, so that racing guesses are counted and a code works once.
        devices = TOTPDevice.objects.select_for_update().filter(user=staff)
        device = devices.first() or TOTPDevice.objects.create(user=staff, confirmed=False)
        # A double tap's second request has a used code, but the session has passed.
        if form.is_bound and request.session.get(PASSED) == device.pk:
            return redirect("admin:index")
        if form.is_valid() and device.verify_token(as_issued(form.cleaned_data["code"])):
            if not device.confirmed:
                device.confirmed = True
                device.save()
                audit(staff, "set_up_second_factor")
            request.session[PASSED] = device.pk
            return redirect("admin:index")
    if form.is_valid():
        form.add_error("code", "That code is wrong or used. Wait for the next one.")
    context |= {
        "title": "Second factor",
        "passed": device.confirmed and not is_owed(request),
    }
    if not device.confirmed:
        context["qr"] = segno.make_qr(device.config_url).svg_inline(scale=5, light="#fff")
        context["key"], context["link"] = b32encode(device.bin_key).decode(), device.config_url
    return form_page(request, "admin/second_factor.html", form, **context)
