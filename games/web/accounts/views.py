from dataclasses import asdict

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from games.accounts import addresses, codes
from games.accounts.models import SignInCode
from games.accounts.voices import voice_of
from games.actions.people import preferences
from games.delivery.states import channel_states
from games.http import sessions
from games.http.forms import form_page, next_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.plumbing import links
from games.web import markup
from games.web.accounts import shown_once
from games.web.accounts.forms import EmblemForm, PreferencesForm
from games.web.accounts.signing_in import guest_before
from games.wording import voice


@login_required
def account(request: SignedInRequest) -> HttpResponse:
    player = request.user
    present = {field: getattr(player, field) for field in PreferencesForm.base_fields}
    form = PreferencesForm(posted(request), initial=present | {"language": get_language()})
    if form.is_valid():
        with refusals_shown_on(form, "name"):
            preferences.change(
                player, **{field: form.cleaned_data[field] for field in form.changed_data}
            )
            voice.adopt(voice_of(player))
            messages.success(request, _("Saved"))
            return redirect("account")
    context = {
        "email": addresses.address_of(player),
        "has_recovery_code": codes.has_recovery_code(player),
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "states": channel_states(player),
        "guest_before": guest_before(request),
    }
    return form_page(request, "account/account.html", form, **context)


@login_required
def emblem(request: SignedInRequest) -> HttpResponse:
    form = EmblemForm(posted(request), initial=asdict(request.user.emblem))
    if form.is_valid():
        preferences.change(request.user, **form.cleaned_data)
        messages.success(request, _("Saved"))
        return redirect(next_page(request, "account"))
    return form_page(request, "account/emblem.html", form)


def switch_language(request: HttpRequest) -> HttpResponse:
    """Saves the language on the player as well as in Django's cookie, so mail uses it too."""
    player, language = sessions.current_player(request), request.POST.get("language", "")
    if player and language in dict(settings.LANGUAGES):
        preferences.change(player, language=language)
    return set_language(request)


@login_required
def transfer(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        seed, onward = shown_once.make(request)
        codes.issue_transfer_code(request.user, seed)
        return onward
    if (code := _code_just_made(request, SignInCode.Kind.TRANSFER)) is None:
        return redirect("account")
    address = links.absolute(reverse("account_login"), request)
    qr = markup.qr(f"{address}?code={code}")
    return render(request, "account/transfer.html", {"code": code, "address": address, "qr": qr})


@login_required
def recovery(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        seed, onward = shown_once.make(request)
        codes.issue_recovery_code(request.user, seed)
        return onward
    if (code := _code_just_made(request, SignInCode.Kind.RECOVERY)) is None:
        return redirect("account")
    address = links.absolute(reverse("account_login"), request)
    return render(request, "account/recovery.html", {"code": code, "address": address})


def _code_just_made(request: SignedInRequest, kind: str) -> str | None:
    seed = shown_once.made(request)
    return codes.live_code(request.user, kind, seed) if seed else None


@require_POST
@login_required
def remove_email(request: SignedInRequest) -> HttpResponse:
    addresses.remove_address(request.user)
    messages.success(request, _("Your address is removed."))
    return redirect("account")
