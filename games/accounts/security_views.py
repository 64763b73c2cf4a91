"""The pages for a password, signed-in browsers, API tokens, my data, and leaving."""

from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games import limits
from games.accounts import addresses, browsers, leaving, passwords, tokens
from games.accounts.forms import NewPasswordForm, TokenForm, posted
from games.accounts.models import Player
from games.projections.lists import open_table_count
from games.projections.personal_data import personal_data
from games.refusals import RefusedError
from games.web.paging import whole_number


@login_required
def password(request: HttpRequest) -> HttpResponse:
    player, form = cast(Player, request.user), NewPasswordForm(posted(request))
    removing = "remove" in request.POST
    if removing or form.is_valid():
        chosen = None if removing else form.cleaned_data["password"]
        try:
            passwords.set_password(player, chosen, keep_session=request.session.session_key)
        except RefusedError as refusal:
            form.add_error("password", refusal.detail)
        else:
            request.session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
            messages.success(request, _("Saved"))
            return redirect("account")
    context = {"form": form, "email": addresses.address_of(player)}
    return render(request, "account/password.html", context, status=400 if form.errors else 200)


@login_required
def signed_in(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    others = player.browsers.exclude(session_key=request.session.session_key or "")
    if request.method == "POST":
        browsers.sign_out(player, others.filter(pk=whole_number(request.POST.get("browser", ""))))
        return redirect("account_browsers")
    return render(request, "account/browsers.html", {"others": others.order_by("-last_seen")})


@login_required
def api_tokens(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if "revoke" in request.POST:
        tokens.revoke(player, whole_number(request.POST["revoke"]))
        return redirect("account_tokens")
    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        try:
            secret = tokens.issue_token(player, **form.cleaned_data)[1]
        except RefusedError as refusal:
            form.add_error("name", refusal.detail)
        else:
            form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": player.tokens.order_by("-pk")}
    return render(request, "account/tokens.html", context, status=400 if form.errors else 200)


@login_required
def download(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    limits.DOWNLOADS.spend(player.pk)
    return JsonResponse(
        personal_data(player),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="my-dudo-data.json"'},
    )


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if "sure" in request.POST:
        leaving.delete_account(player)
        auth.logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "account/delete.html", {"open_tables": open_table_count(player)})
