"""The pages that help a new player turn notices on."""

import re

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac

from games.delivery.channels.hook import hooks
from games.http.forms import form_page, next_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.identifiers import text_from
from games.notifications import outbox
from games.projections import daily
from games.web import wanted_seat
from games.web.notices.forms import AddressForm
from games.web.notices.views import cards
from games.web.paging import whole_number

NTFY = "https://ntfy.sh"


@login_required
def first_notices(request: SignedInRequest) -> HttpResponse:
    """Offers the channels that this server supports. push.js checks the phone's support."""
    if "email" in request.POST:
        request.session[wanted_seat.AFTERWARDS] = request.get_full_path()
        return redirect("account_email")
    # The ntfy topic must survive a reload, as it may be typed into the app already.
    seed = salted_hmac(__name__, request.user.public_id, algorithm="sha256").digest()
    topic = f"dudo-{text_from(seed, 16)}"
    context = cards(request)
    states = [state for state in context["states"].values() if state.words]
    context |= {
        "onward": next_page(request, "home"),
        "back": request.get_full_path(),
        "may_push": settings.SECURE_SSL_REDIRECT or request.is_secure(),
        "is_an_iphone": re.search("iPhone|iPad", request.headers.get("User-Agent", "")),
        "summary": daily.first_of(request.user),
        "topic": topic,
        "ntfy_address": f"{NTFY}/{topic}",
        "is_set_up": any(state.state == "on" for state in states),
        "is_on_its_way": any(state.last_result == "waiting" for state in states),
        "results": states,
    }
    return render(request, "notices/first.html", context)


@login_required
def own_hooks(request: SignedInRequest) -> HttpResponse:
    player, onward = request.user, next_page(request, "notice_settings")
    if "remove" in request.POST:
        hooks.hooks_of(player).filter(pk=whole_number(request.POST["remove"])).delete()
        return redirect(onward)
    form = AddressForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form, "address"):
            before = list(hooks.hooks_of(player))
            if hooks.add(player, **form.cleaned_data) not in before:
                outbox.send_test(player)
            return redirect(onward)
    return form_page(request, "notices/add_hook.html", form, onward=onward)
