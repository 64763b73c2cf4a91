"""A service's address, as it is pasted and as it is kept. It is never shown again."""

import re
import secrets
from base64 import b64encode
from urllib.parse import parse_qs, quote, unquote, urlsplit

from django.utils.translation import gettext as _

from games.notifications.models import Service
from games.plumbing import guarded_post
from games.values.names import without_debris
from games.values.refusals import invalid

LONGEST = 2000


def checked(service: str, typed: str) -> str:
    address = "".join(without_debris(typed).split()).strip("<>\"'")
    address, password = without_password(address if "://" in address else f"https://{address}")
    try:
        parts = guarded_post.check_url(address.partition("#")[0])
    except guarded_post.ForbiddenTargetError:
        detail = _("That must be a public https:// address.")
        if "@" in address:
            detail += " " + _("In a password, write / as %2F.")
        raise invalid("address", detail) from None
    host = f".{parts.hostname}"
    path = parts.path.rstrip("/")
    if service == Service.NTFY and not re.fullmatch(r".*/[\w-]{1,64}", path):
        raise invalid("address", _("Give the server and the topic, as in ntfy.sh/my-topic."))
    # Other services take Discord's and Slack's formats, at paths of their own.
    is_discord = service == Service.DISCORD and host.endswith((".discord.com", ".discordapp.com"))
    if is_discord and not re.fullmatch(r"/api(/v\d+)?/webhooks/\d+/[\w-]+", path):
        raise invalid("address", _("Paste what Discord's Copy Webhook URL gives you."))
    is_slack = service == Service.SLACK and host.endswith(".slack.com")
    if is_slack and not (host == ".hooks.slack.com" and path):
        raise invalid("address", _("Paste the address of an incoming webhook from Slack."))
    if service == Service.TELEGRAM:
        bot = re.fullmatch(r"(/bot\d+:[\w-]+)(/sendMessage)?", path, re.IGNORECASE)
        if not bot or "chat_id" not in parse_qs(parts.query):
            detail = _("Write it as api.telegram.org/botTOKEN/sendMessage?chat_id=CHAT.")
            raise invalid("address", detail)
        path = f"{bot[1]}/sendMessage"
    kept = parts.path if service == Service.JSON else path
    sign_in = f"{quote(unquote(password), safe=':')}@" if password else ""
    return parts._replace(netloc=sign_in + parts.netloc.lower(), path=kept).geturl()


def without_password(address: str) -> tuple[str, str]:
    """Splits off the "user:password" before the host, which goes in a header."""
    found = re.fullmatch(r"(\w+://)([^/]*)@(.*)", address)
    if found is None:
        return address, ""
    return found[1] + found[3], found[2] if ":" in found[2] else f"{found[2]}:"


def host_of(endpoint: str) -> str:
    return urlsplit(endpoint).hostname or ""


def new_secret(service: str) -> str:
    return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}" if service == Service.JSON else ""
