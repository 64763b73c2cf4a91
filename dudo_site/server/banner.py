"""What the server says when it is ready."""

import io
import os
import shlex
import sys
from collections.abc import Sequence

import segno
from django.conf import settings

from games.plumbing.links import is_loopback


def banner(origins: Sequence[str]) -> str:
    best, *others = origins
    lines = ["", f"Dudo is ready at {best}/"]
    lines += [f"         also at {other}/" for other in others]
    if is_loopback(best):
        step = "change DUDO_BASE_URL" if settings.BASE_URL else "start with --lan"
        lines += ["", f"Only this computer can open it. For the phones on your Wi-Fi, {step}"]
    elif code := _qr_code(best):
        lines += ["", "On a phone, scan:", code]
    lines += [
        "",
        f"Check the set-up:  {_manage_command()} doctor",
        f"Make a moderator:  {_manage_command()} make_moderator NAME",
        f"Moderators go to:  {best}/admin/",
        f"Data is kept in:   {settings.DATA_DIR}",
    ]
    if not settings.MAIL_IS_SET_UP:
        lines.append("Mail is printed here until EMAIL_URL is set.")
    return "\n".join([*lines, "Press Ctrl-C to stop.", ""])


def _qr_code(address: str) -> str:
    drawn = io.StringIO()
    blocks_print = "utf" in (sys.stdout.encoding or "").lower()
    segno.make_qr(f"{address}/").terminal(drawn, compact=blocks_print, border=2)
    return drawn.getvalue().rstrip("\n")


def _manage_command() -> str:
    from_checkout = [sys.executable, str(settings.BASE_DIR / "manage.py")]
    command = shlex.join(sys.argv[:1] if settings.IS_INSTALLED else from_checkout)
    # The commands need the server's settings. Those that hold a password are not printed.
    shown = {
        "DUDO_DATA_DIR": shlex.quote(str(settings.DATA_DIR)),
        "DUDO_BASE_URL": shlex.quote(settings.BASE_URL),
        "DUDO_PROXY_COUNT": str(settings.PROXY_COUNT),
        "DATABASE_URL": "...",
        "EMAIL_URL": "...",
    }
    given = [f"{name}={value}" for name, value in shown.items() if os.environ.get(name)]
    return " ".join([*given, command])
