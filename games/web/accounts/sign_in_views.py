"""Signing in and out. allauth's own views do everything by mail."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.core import signing
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts import addresses, codes
from games.accounts.models import Player
from games.actions.people import browsers, merging, passwords
from games.http import sessions
from games.http.forms import form_page, next_page, posted, refusals_shown_on
from games.http.lanes import Lane, in_lane
from games.http.requests import SignedInRequest
from games.identifiers import mailed_code_in
from games.plumbing import limits
from games.projections.lists import open_table_count
from games.web import lost_answers, wanted_seat
from games.web.accounts.forms import CodeForm, PasswordSignInForm
from games.web.accounts.signing_in import GUEST_BEFORE, guest_before, sign_in_again, signs_in

PROVED = "proved_player"


@signs_in
def sign_in(request: HttpRequest) -> HttpResponse:
    """A QR code only fills the form in, so that a link preview cannot use the code up."""
    here = sessions.current_player(request)
    # The link could be bait, so don't prefill the code for a guest with games to lose.
    offered = None if here and merging.has_something_to_bring(here) else request.GET.get("code")
    form = CodeForm(posted(request), initial={"code": offered})
    redeem = partial(codes.redeem, key=lost_answers.browsers_key(request))
    return _sign_in_page(request, "account/sign_in.html", form, redeem)


@in_lane(Lane.PASSWORDS)
@signs_in
def sign_in_by_password(request: HttpRequest) -> HttpResponse:
    form = PasswordSignInForm(posted(request))
    return _sign_in_page(request, "account/by_password.html", form, passwords.player_with_password)


def _sign_in_page(
    request: HttpRequest, template: str, form: Form, find: Callable[..., Player]
) -> HttpResponse:
    destination = next_page(request, "home")
    if form.is_valid():
        with refusals_shown_on(form, list(form.fields)[-1]):
            player = find(**form.cleaned_data, address=limits.ip_of(request))
            sign_in_again(request, player)
            messages.success(request, _("Welcome back, %(name)s.") % {"name": player.name})
            return redirect(destination)
    guest = sessions.current_player(request)
    may_merge = guest and merging.can_be_merged(guest) and merging.has_something_to_bring(guest)
    context = {
        "next": destination,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "guest": guest if may_merge else None,
        **_what_is_at_stake(request),
    }
    return form_page(request, template, form, **context)


@login_required
def sign_out(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        player, guest = request.user, guest_before(request)
        browsers.sign_out(player, player.browsers.filter(session_key=request.session.session_key))
        auth.logout(request)
        if guest and "as_guest" in request.POST:
            sessions.sign_in(request, guest)
        return redirect("home")
    context = _what_is_at_stake(request) | {"guest": guest_before(request)}
    return render(request, "account/sign_out.html", context)


@in_lane(Lane.HEAVY)
@login_required
def merge(request: SignedInRequest) -> HttpResponse:
    """Asks whether the guest who had this browser is the player who has signed in."""
    player, guest, onward = request.user, guest_before(request), next_page(request, "home")
    if guest is None:
        return redirect(onward)
    if request.method != "POST":
        shared = guest.seats.filter(game__ended_at=None, game__seats__player=player)
        context = {"guest": guest, "games": guest.seats.count(), "shared": shared.count()}
        return render(request, "account/merge.html", context | {"next": onward})
    _tell_of(request, merging.merge(guest=guest, into=player))
    del request.session[GUEST_BEFORE]
    return redirect(onward)


def _tell_of(request: HttpRequest, merged: merging.Merged) -> None:
    if merged.games:
        moved = ngettext(
            "%(count)d game from this browser is now in your account.",
            "%(count)d games from this browser are now in your account.",
            merged.games,
        )
        messages.success(request, moved % {"count": merged.games})
    if merged.given_up:
        both = ngettext(
            "You sat twice at %(count)d table. The guest has left it, and you keep your seat.",
            "You sat twice at %(count)d tables. The guest has left them, and you keep yours.",
            merged.given_up,
        )
        messages.warning(request, both % {"count": merged.given_up})


def or_offer_its_owner(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Offers to sign in as an address's owner when a visitor proves an address already taken."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        shown = getattr(response, "context_data", None) or {}
        if "form" in shown and shown["form"].has_error("code", "email_taken"):
            owner = Player.objects.get(
                emailaddress__email=shown["email"], emailaddress__verified=True
            )
            request.session[PROVED] = signing.dumps([owner.pk, shown["email"]], salt=PROVED)
            return redirect("account_email_taken")
        return response

    return wrapper


@signs_in
def sign_in_as_its_owner(request: HttpRequest) -> HttpResponse:
    try:
        proof = request.session.get(PROVED, "")
        pk, email = signing.loads(proof, salt=PROVED, max_age=settings.ACCOUNT_LOGIN_TIMEOUT)
    except signing.BadSignature:
        return redirect("account")
    owner = Player.objects.filter(pk=pk, is_active=True).first()
    if owner is None or addresses.address_of(owner) != email:
        return redirect("account")
    if request.method != "POST":
        context = {"owner": owner, "email": email, **_what_is_at_stake(request)}
        return render(request, "account/email_taken.html", context)
    sign_in_again(request, owner)
    return redirect(wanted_seat.take(request, owner) if wanted_seat.of(request) else "home")


def as_a_stranger(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Hides the current player from allauth, which would not let a signed-in guest sign in."""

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
        for field, tidy in (("email", addresses.as_meant), ("code", mailed_code_in)):
            if field in tidied:
                tidied[field] = tidy(str(tidied[field]))
        request.POST = cast(Any, tidied)
        return view(request, *args, **kwargs)

    return wrapper


def _what_is_at_stake(request: HttpRequest) -> dict[str, Any]:
    player = sessions.current_player(request)
    at_risk = open_table_count(player) if player and not codes.has_a_way_back(player) else 0
    return {"seats_at_risk": at_risk}
