"""The browsers in which a player is signed in."""

import re

from django.contrib.sessions.backends.db import SessionStore
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.models import Browser, Player
from games.notifications.models import Device
from games.plumbing import changes

# The order matters: most browsers also name the later ones in their User-Agent.
_PROGRAMS = {
    "Edge": "Edg",
    "Samsung Internet": "SamsungBrowser",
    "Firefox": "Firefox|FxiOS",
    "Chrome": "Chrome|CriOS",
    "Safari": "Safari",
}
_SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}

PUSH_DEVICE = "push_device"
"""The session key of the browser's push subscription, which is deleted when it signs out."""


def note_visit(request: HttpRequest, player: Player) -> None:
    """Keeps a rough name for the browser, and neither its address nor its exact version."""
    agent = request.headers.get("User-Agent", "")
    names = (
        next((name for name, mark in known.items() if re.search(mark, agent)), None)
        for known in (_PROGRAMS, _SYSTEMS)
    )
    today = timezone.now().date()
    Browser.objects.update_or_create(
        session_key=request.session.session_key,
        defaults={"player": player, "name": ", ".join(filter(None, names)), "last_seen": today},
    )
    player.note_visit()


def sign_out(player: Player, browsers: QuerySet[Browser]) -> None:
    for browser in browsers:
        session = SessionStore(browser.session_key)
        Device.objects.filter(pk=session.get(PUSH_DEVICE, 0)).delete()
        session.delete()
        browser.delete()
    changes.hang_up_on(player.public_id)
