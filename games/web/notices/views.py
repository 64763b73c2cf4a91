"""Choosing notices, turning push on, and unsubscribing."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.accounts.voices import voice_of
from games.actions.people import preferences
from games.actions.people.browsers import PUSH_DEVICE
from games.delivery.channels.hook.hooks import hooks_of
from games.delivery.channels.push import devices, push_sender
from games.delivery.channels.registry import CHANNELS
from games.delivery.states import channel_states, left_out_of_a_test
from games.http.forms import form_page, next_page, posted
from games.http.requests import SignedInRequest
from games.notifications import notice_choices, outbox
from games.notifications.models import Channel
from games.values.refusals import Code, RefusedError, invalid
from games.web.notices.forms import TOPICS, DeviceForm, NoticeSettingsForm
from games.wording import voice


@login_required
def notice_settings(request: SignedInRequest) -> HttpResponse:
    player = request.user
    present = {channel: notice_choices.topics(player, channel) for channel in CHANNELS}
    own = {name: getattr(player, name) for name in ("quiet_from", "quiet_until", "talk_notices")}
    sent = posted(request)
    form = NoticeSettingsForm(sent, initial={**present, **own})
    if form.is_valid():
        _save_changes(player, form)
        if "test" in request.POST:
            return send_test(request)
        messages.success(request, _("Saved"))
        return redirect("notice_settings")
    context = {
        "topics": TOPICS,
        "channels": [(channel, form[name]) for name, channel in CHANNELS.items()],
    }
    return form_page(request, "notices/settings.html", form, **context, **cards(request))


def _save_changes(player: Player, form: NoticeSettingsForm) -> None:
    """Saves only changed fields, so as not to undo a concurrent change such as an unsubscribe."""
    changed = set(form.changed_data)
    # The start and end of quiet hours are validated together, so save both.
    if changed & (quiet_hours := {"quiet_from", "quiet_until"}):
        changed |= quiet_hours
    for channel in changed & CHANNELS.keys():
        notice_choices.choose(player, channel, form.cleaned_data[channel])
    preferences.change(
        player, **{name: form.cleaned_data[name] for name in changed - CHANNELS.keys()}
    )


def cards(request: SignedInRequest) -> dict[str, Any]:
    """What the channels' cards show."""
    player = request.user
    return {
        "email": address_of(player),
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "states": channel_states(player),
        "push_key": push_sender.public_key(),
        "device_count": player.devices.count(),
        "is_on_here": player.devices.filter(pk=request.session.get(PUSH_DEVICE, 0)).exists(),
        "hooks": hooks_of(player),
    }


@login_required
def this_device(request: SignedInRequest) -> HttpResponse:
    """Saves this browser's push subscription, or removes it if the form has no keys."""
    player, before = request.user, request.session.get(PUSH_DEVICE)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse(
            {"key": before and push_sender.public_key(), "token": get_token(request)}
        )
    if request.method == "POST":
        form = DeviceForm(request.POST)
        if not form.is_valid():
            raise invalid("endpoint", _("A push address must be a public https:// address."))
        if form.cleaned_data["auth"]:
            now = request.session[PUSH_DEVICE] = devices.subscribe(player, **form.cleaned_data).pk
            player.devices.filter(pk=before).exclude(pk=now).delete()
            if "next" in request.POST:
                outbox.send_test(player)
        else:
            devices.unsubscribe(player, endpoint=form.cleaned_data["endpoint"])
            request.session.pop(PUSH_DEVICE, None)
    return redirect(next_page(request, "notice_settings"))


@login_required
def send_test(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        channels = outbox.send_test(request.user)
        causes = left_out_of_a_test(channel_states(request.user))
        if channels == [Channel.EMAIL] and not settings.MAIL_IS_SET_UP:
            messages.warning(request, " ".join([_("This server does not send mail yet."), *causes]))
        elif channels:
            messages.success(request, " ".join([_("A test is on its way."), *causes]))
        elif causes:
            messages.warning(request, " ".join(causes))
        elif settings.MAIL_IS_SET_UP:
            messages.warning(request, _("Turn on push or add an email address first."))
        else:
            words = _("Turn on push or add a chat first. This server does not send mail yet.")
            messages.warning(request, words)
    return redirect(next_page(request, "notice_settings"))


@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookies. A link checker's GET changes nothing."""
    player = notice_choices.player_for_mail_token(token)
    if player is None:
        raise RefusedError(
            Code.NOT_FOUND, _("This link is not whole. Copy all of it from the mail.")
        )
    if request.method == "POST":
        notice_choices.stop_mail(player)
    voice.adopt(voice_of(player))
    stopped = not notice_choices.topics(player, Channel.EMAIL)
    return render(request, "notices/unsubscribe.html", {"stopped": stopped})
