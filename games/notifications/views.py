"""Choosing notices, turning push on, and unsubscribing."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from games.accounts import preferences as account
from games.accounts.addresses import address_of
from games.accounts.browsers import PUSH_DEVICE
from games.accounts.forms import posted
from games.accounts.models import Player
from games.notifications import devices, outbox, preferences
from games.notifications.channels import push
from games.notifications.forms import TOPICS, DeviceForm, NoticeSettingsForm
from games.notifications.models import Channel
from games.refusals import Code, RefusedError, invalid
from games.wording import voice


@login_required
def notice_settings(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    present = {channel: preferences.topics(player, channel) for channel in Channel.values}
    hours = {"quiet_from": player.quiet_from, "quiet_until": player.quiet_until}
    sent = posted(request)
    form = NoticeSettingsForm(sent, initial={**present, **hours})
    if form.is_valid():
        for channel in Channel.values:
            preferences.choose(player, channel, form.cleaned_data[channel])
        account.change(player, **{field: form.cleaned_data[field] for field in hours})
        messages.success(request, _("Saved"))
        return redirect("notice_settings")
    context = {
        "form": form,
        "topics": TOPICS,
        "email": address_of(player),
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "push_key": push.public_key(),
        "device_count": player.devices.count(),
        "is_on_here": player.devices.filter(pk=request.session.get(PUSH_DEVICE, 0)).exists(),
    }
    return render(request, "notices/settings.html", context, status=400 if form.errors else 200)


@login_required
def this_device(request: HttpRequest) -> HttpResponse:
    """push.js fills the form in. Without keys, it turns push off."""
    if request.method == "POST":
        player, form = cast(Player, request.user), DeviceForm(request.POST)
        if not form.is_valid():
            raise invalid("endpoint", _("A push address must be a public https:// address."))
        if form.cleaned_data["auth"]:
            request.session[PUSH_DEVICE] = devices.subscribe(player, **form.cleaned_data).pk
        else:
            devices.unsubscribe(player, endpoint=form.cleaned_data["endpoint"])
    return redirect("notice_settings")


@login_required
def send_test(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if outbox.send_test(cast(Player, request.user)):
            messages.success(request, _("A test is on its way."))
        else:
            messages.warning(request, _("Turn on push or add an email address first."))
    return redirect("notice_settings")


@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookies. A link checker's GET changes nothing."""
    player = preferences.player_for_mail_token(token)
    if player is None:
        raise RefusedError(
            Code.NOT_FOUND, _("This link is not whole. Copy all of it from the mail.")
        )
    if request.method == "POST":
        preferences.stop_mail(player)
    voice.adopt(account.voice_of(player))
    stopped = not preferences.topics(player, Channel.EMAIL)
    return render(request, "notices/unsubscribe.html", {"stopped": stopped})
