"""allauth's two mailed-code flows, for clients with no cookies.

allauth keeps a flow in the session. Here it gets a session of its own, whose key the client holds
as `flow`. This is the one module that reaches into `allauth.account.internal`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account import forms
from allauth.account.internal.flows.email_verification_by_code import EmailVerificationProcess
from allauth.account.internal.flows.login_by_code import LoginCodeVerificationProcess
from allauth.account.stages import LoginByCodeStage, LoginStageController
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.accounts.addresses import address_of, as_meant
from games.accounts.models import Player
from games.identifiers import as_issued, mailed_code_in
from games.plumbing import limits
from games.values.refusals import Code, RefusedError, invalid


def offer_address(request: HttpRequest, email: str) -> str:
    form = _valid(forms.AddEmailForm(request.user, {"email": as_meant(email)}), "email")
    if not ratelimit.consume(request, action="manage_email"):
        raise _too_many_codes()
    with _flow(request) as session:
        try:
            form.save(request)
        except ImmediateHttpResponse:
            raise _too_many_codes() from None
    return str(session.session_key)


def confirm_address(request: HttpRequest, *, flow: str, code: str) -> None:
    with _flow(request, flow):
        process = EmailVerificationProcess.resume(request)
        if process is None or process.user != request.user:
            raise _expired()
        form = forms.ConfirmEmailVerificationCodeForm(
            {"code": mailed_code_in(code)},
            code=process.code,
            user=process.user,
            email=process.email,
        )
        _check_code(request, form, process)
        process.finish()


def ask_to_sign_in(request: HttpRequest, email: str) -> str:
    form = forms.RequestLoginCodeForm({"email": as_meant(email)})
    if form.has_error("email", "too_many_login_attempts"):
        raise _too_many_codes()
    email = _valid(form, "email").cleaned_data["email"]
    with _flow(request) as session:
        LoginCodeVerificationProcess.initiate(request=request, user=form._user, email=email)
    return str(session.session_key)


def confirm_sign_in(request: HttpRequest, *, flow: str, code: str) -> Player:
    with _flow(request, flow):
        stage = LoginStageController.enter(request, LoginByCodeStage.key)
        process = stage and LoginCodeVerificationProcess.resume(stage)
        if not process:
            raise _expired()
        form = forms.ConfirmLoginCodeForm({"code": mailed_code_in(code)}, code=process.code)
        _check_code(request, form, process)
        player: Player = process.user
        sent_to = process.state["email"]
        process.abort()
    # allauth checks the address in `finish`, which signs a browser in and so is not called here.
    if not player.is_active or address_of(player) != sent_to:
        raise _expired()
    return player


@contextmanager
def _flow(request: HttpRequest, key: str | None = None) -> Iterator[SessionStore]:
    browsers_session = request.session
    session = request.session = SessionStore(key and as_issued(key))
    if key is None:
        session.set_expiry(settings.ACCOUNT_LOGIN_TIMEOUT)
    try:
        yield session
    finally:
        request.session = browsers_session
        if session.modified:
            session.save()


def _check_code(request: HttpRequest, form: Any, process: Any) -> None:
    address = limits.ip_of(request)
    limits.WRONG_CODES.refuse_if_spent(address)
    if not form.is_valid():
        process.record_invalid_attempt()
        limits.WRONG_CODES.spend(address)
    _valid(form, "code")


def _valid(form: Any, field: str) -> Any:
    if not form.is_valid():
        raise invalid(field, " ".join(each for errors in form.errors.values() for each in errors))
    return form


def _expired() -> RefusedError:
    return invalid("flow", _("That code has expired. Ask for a new one."))


def _too_many_codes() -> RefusedError:
    detail = _("Too many tries. Wait a minute and try again.")
    return RefusedError(Code.RATE_LIMITED, detail, retry_after=60)
