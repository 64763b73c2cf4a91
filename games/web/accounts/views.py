"""The account page, and signing in by code. allauth's own views do everything by mail."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any, cast

import segno
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from games.accounts import addresses, codes
from games.accounts.models import Player
from games.accounts.voices import voice_of
from games.actions.people import browsers, merging, passwords, preferences
from games.http import sessions
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.identifiers import as_issued
from games.plumbing import limits, links
from games.projections.lists import open_table_count
from games.web.accounts.forms import CodeForm, EmblemForm, PasswordSignInForm, PreferencesForm
from games.web.accounts.signing_in import sign_in_again
from games.wording import voice


@login_required
def account(request: SignedInRequest) -> HttpResponse:
    player = request.user
    present = {field: getattr(player, field) for field in PreferencesForm.base_fields}
    form = PreferencesForm(posted(request), initial=present | {"language": get_language()})
    if form.is_valid():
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
    }
    return form_page(request, "account/account.html", form, **context)


@login_required
def emblem(request: SignedInRequest) -> HttpResponse:
    form = EmblemForm(posted(request), initial=asdict(request.user.emblem))
    if form.is_valid():
        preferences.change(request.user, **form.cleaned_data)
        messages.success(request, _("Saved"))
        onward = request.GET.get("next", "")
        is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
        return redirect(onward if is_ours else "account")
    return form_page(request, "account/emblem.html", form)


def switch_language(request: HttpRequest) -> HttpResponse:
    """Django's own view keeps the choice in a cookie. A player's follows them, into mail too."""
    player, language = sessions.current_player(request), request.POST.get("language", "")
    if player and language in dict(settings.LANGUAGES):
        preferences.change(player, language=language)
    return set_language(request)


@login_required
def transfer(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    code = codes.issue_transfer_code(request.user).code
    address = links.absolute(reverse("account_login"), request)
    qr = segno.make_qr(f"{address}?code={code}").svg_inline(
        omitsize=True, light="#fff", title=_("QR code"), svgclass="qr"
    )
    return render(request, "account/transfer.html", {"code": code, "address": address, "qr": qr})


@login_required
def recovery(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    code = codes.issue_recovery_code(request.user).code
    address = links.absolute(reverse("account_login"), request)
    return render(request, "account/recovery.html", {"code": code, "address": address})


@require_POST
@login_required
def remove_email(request: SignedInRequest) -> HttpResponse:
    addresses.remove_address(request.user)
    messages.success(request, _("Your address is removed."))
    return redirect("account")


def sign_in(request: HttpRequest) -> HttpResponse:
    """A QR code only fills the form in, so that a link preview cannot use the code up."""
    here = sessions.current_player(request)
    # Where there are games to lose, not even that: the link could be somebody else's, sent as bait.
    offered = None if here and here.seats.exists() else request.GET.get("code")
    form = CodeForm(posted(request), initial={"code": offered})
    return _sign_in_page(request, "account/sign_in.html", form, codes.redeem)


def sign_in_by_password(request: HttpRequest) -> HttpResponse:
    form = PasswordSignInForm(posted(request))
    return _sign_in_page(request, "account/by_password.html", form, passwords.player_with_password)


def _sign_in_page(
    request: HttpRequest, template: str, form: Form, find: Callable[..., Player]
) -> HttpResponse:
    destination = request.POST.get("next") or request.GET.get("next") or ""
    if not url_has_allowed_host_and_scheme(destination, None) or not destination.startswith("/"):
        destination = reverse("home")
    if form.is_valid():
        with refusals_shown_on(form, list(form.fields)[-1]):
            player = find(**form.cleaned_data, address=limits.ip_of(request))
            sign_in_again(request, player)
            messages.success(request, _("Welcome back, %(name)s.") % {"name": player.name})
            return redirect(destination)
    guest = sessions.current_player(request)
    context = {
        "next": destination,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "guest": guest if guest and merging.can_be_merged(guest) else None,
        **_what_is_at_stake(request),
    }
    return form_page(request, template, form, **context)


@login_required
def sign_out(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        player = request.user
        browsers.sign_out(player, player.browsers.filter(session_key=request.session.session_key))
        auth.logout(request)
        return redirect("home")
    return render(request, "account/sign_out.html", _what_is_at_stake(request))


def as_a_stranger(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """allauth turns away whoever is signed in, but here that may be a guest made by mistake."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        vars(request)["player_before"] = sessions.current_player(request)
        request.user = AnonymousUser()
        return view(request, *args, **kwargs)

    return wrapper


def as_typed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Tidies an address or a code before allauth's forms see it."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        tidied = request.POST.copy()
        for field, tidy in (("email", addresses.as_meant), ("code", as_issued)):
            if field in tidied:
                tidied[field] = tidy(str(tidied[field]))
        request.POST = cast(Any, tidied)
        return view(request, *args, **kwargs)

    return wrapper


def _what_is_at_stake(request: HttpRequest) -> dict[str, Any]:
    player = sessions.current_player(request)
    at_risk = open_table_count(player) if player and not codes.has_a_way_back(player) else 0
    return {"seats_at_risk": at_risk}
