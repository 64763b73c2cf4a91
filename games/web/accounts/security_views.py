"""The pages for a password, signed-in browsers, API tokens, my data, and leaving."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts import addresses, tokens
from games.actions.people import browsers, leaving, passwords
from games.http.downloads import streamed_json
from games.http.forms import form_page, posted, refusals_shown_on
from games.http.lanes import Lane, in_lane
from games.http.requests import SignedInRequest
from games.plumbing import limits
from games.projections.lists import open_table_count
from games.projections.personal_data import in_parts
from games.web.accounts import shown_once
from games.web.accounts.forms import NewPasswordForm, TokenForm
from games.web.paging import whole_number


@in_lane(Lane.PASSWORDS)
@login_required
def password(request: SignedInRequest) -> HttpResponse:
    player, form = request.user, NewPasswordForm(posted(request))
    removing = "remove" in request.POST
    if removing or form.is_valid():
        chosen = None if removing else form.cleaned_data["password"]
        with refusals_shown_on(form, "password"):
            passwords.set_password(player, chosen, keep_session=request.session.session_key)
            request.session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
            messages.success(request, _("Saved"))
            return redirect("account")
    return form_page(request, "account/password.html", form, email=addresses.address_of(player))


@login_required
def signed_in(request: SignedInRequest) -> HttpResponse:
    player = request.user
    others = player.browsers.exclude(session_key=request.session.session_key or "")
    if request.method == "POST":
        browsers.sign_out(player, others.filter(pk=whole_number(request.POST.get("browser", ""))))
        return redirect("account_browsers")
    return render(request, "account/browsers.html", {"others": others.order_by("-last_seen")})


@login_required
def api_tokens(request: SignedInRequest) -> HttpResponse:
    player = request.user
    if "revoke" in request.POST:
        tokens.revoke(player, whole_number(request.POST["revoke"]))
        return redirect("account_tokens")
    form = TokenForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form, "name"):
            new_seed, onward = shown_once.make(request)
            tokens.issue_token(player, **form.cleaned_data, seed=new_seed)
            return onward
    secret = (seed := shown_once.made(request)) and tokens.live_secret(player, seed)
    context = {"secret": secret, "tokens": player.tokens.order_by("-pk")}
    return form_page(request, "account/tokens.html", form, **context)


@in_lane(Lane.HEAVY)
@login_required
def download(request: SignedInRequest) -> StreamingHttpResponse:
    player = request.user
    limits.DOWNLOADS.spend(player.pk)
    response = streamed_json(in_parts(player), DjangoJSONEncoder)
    response["Content-Disposition"] = 'attachment; filename="my-dudo-data.json"'
    return response


@in_lane(Lane.HEAVY)
@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    player = request.user
    if "sure" in request.POST:
        leaving.delete_account(player)
        auth.logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "account/delete.html", {"open_tables": open_table_count(player)})
