"""The checks that `doctor` runs. Each returns a sentence, or raises `UnwellError` on failure."""

import json
import shutil
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import get_connection
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from dudo_site import soundness
from dudo_site.server import addresses
from games.accounts.models import Player
from games.delivery.channels.email import mail_sender, smtp
from games.delivery.channels.push import push_sender
from games.delivery.channels.transport import cause_of
from games.notifications.models import Channel, Delivery, Destination, Kind
from games.plumbing.links import Reach, reach_of
from games.projections.dashboard import FEED, causes_of_failure
from games.projections.notices import Notice
from games.wording.services import DAILY_LIMIT

LEAST_FREE_BYTES = 100_000_000
_MAIL_ADVICE = {
    "SMTP 53": "Check the user and the password in EMAIL_URL.",
    "SMTP 5": "Check that this account may send as DUDO_MAIL_FROM, and the address.",
    "SSLCert": "If the server has a certificate of its own making, save that as a PEM file and "
    "name it in DUDO_MAIL_CERTIFICATE. The host in EMAIL_URL must be a name in the certificate.",
    "SSL": "Check the host in EMAIL_URL. Port 465 takes smtp+ssl://, and 587 smtp+tls://.",
    "": "Check the scheme, the host and the port in EMAIL_URL.",
}


class UnwellError(Exception):
    pass


def database() -> str:
    if fault := soundness.fault():
        raise UnwellError(fault)
    try:
        executor = MigrationExecutor(connection)
    except Error:
        raise UnwellError("It does not answer. Check DATABASE_URL.") from None
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise UnwellError("It is new or out of date. Check DUDO_DATA_DIR, or run `migrate`.")
    if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
        raise UnwellError(f"Under 100 MB are free in {settings.DATA_DIR}. Make room.")
    return f"{connection.display_name} answers, with {Player.objects.count()} players."


def address() -> str:
    if not settings.BASE_URL:
        return "DUDO_BASE_URL is not set. That does for a home network."
    try:
        with build_opener(ProxyHandler({})).open(f"{settings.BASE_URL}/healthz", timeout=10) as got:
            body = got.read(10_000)
    except HTTPError as error:
        body = error.read(10_000)
    except (OSError, HTTPException) as error:
        raise UnwellError(
            f"{settings.BASE_URL} does not answer ({getattr(error, 'reason', error)}). Check that "
            "the server and its proxy run, that the name leads here, and DUDO_BASE_URL."
        ) from None
    try:
        health = json.loads(body)
        failing = [part for part in ("database", "broker", "clock") if not health[part]["ok"]]
    except (ValueError, KeyError, TypeError):
        raise UnwellError(
            f"{settings.BASE_URL} answers, but not as Dudo. Check the proxy, and that the server "
            "has the same DUDO_BASE_URL."
        ) from None
    if failing:
        raise UnwellError(f"/healthz says that these fail: {', '.join(failing)}. Read the log.")
    if settings.SECURE_SSL_REDIRECT and not settings.PROXY_COUNT:
        raise UnwellError("Set DUDO_PROXY_COUNT to 1, or all visitors share one rate limit.")
    return f"{settings.BASE_URL} answers, and its clock runs."


def mail(to: str | None) -> str:
    if not settings.MAIL_IS_SET_UP:
        return "EMAIL_URL is not set, so mail is only printed."
    try:
        with smtp.replies_explained(), get_connection():
            pass
        if to:
            mail_sender.send_letter({"to": to, "subject": "Dudo", "body": "This is a test."})
    except Exception as error:  # noqa: BLE001 - whatever it is, the operator must hear of it
        cause = cause_of(error)
        advice = next(words for start, words in _MAIL_ADVICE.items() if cause.startswith(start))
        raise UnwellError(f"{cause}. {advice}") from None
    if to:
        return f"The mail server took a test for {to}. See that it arrives."
    _no_recent_failure(Channel.EMAIL)
    return "The mail server lets us in. To send a test, add --mail-to ADDRESS."


def pushing(to: Player | None) -> str:
    if to is None:
        _no_recent_failure(Channel.PUSH)
        if not settings.SECURE_SSL_REDIRECT:
            return "Phones cannot turn it on until DUDO_BASE_URL is an https:// address."
        return f"It is signed as {push_sender.subject()}. To send a test, add --push-to PLAYER."
    if not (devices := list(to.devices)):
        raise UnwellError(f"{to.name} has no device. Turn push on in the notice settings.")
    for device in devices:
        test = Notice("", Kind.TEST, timezone.now(), read=False, detail=None)
        try:
            push_sender.send(Delivery(player=to, destination=device), [test])
        except Exception as error:  # noqa: BLE001
            raise UnwellError(
                f"{cause_of(error)}. Check this machine's date and its way out to the internet. "
                "For a 403, check DUDO_BASE_URL. For a 404 or a 410, turn push on again."
            ) from None
    return f"A test was taken for each of {to.name}'s devices: {len(devices)}."


def chats() -> str:
    if any(cause == DAILY_LIMIT for _way, cause, _count in causes_of_failure()):
        raise UnwellError(
            "An ntfy server has taken all that it will from this site for a day (250 at ntfy.sh). "
            "Set up push or mail, or run your own ntfy server."
        )
    for way in (Channel.HOOK, FEED):
        _no_recent_failure(way)
    return "Nothing is failing."


def who_can_reach_it() -> str:
    if not (site := settings.BASE_URL or addresses.last_served()):
        raise UnwellError("Nobody: it has never run with this DUDO_DATA_DIR. Run `serve --lan`.")
    try:
        build_opener(ProxyHandler({})).open(f"{site}/readyz", timeout=10).close()
    except (OSError, HTTPException):
        nobody = f"Nobody, as far as this machine can tell: {site} does not answer. Is it running?"
        raise UnwellError(nobody) from None
    step = "change DUDO_BASE_URL" if settings.BASE_URL else "start it with --lan"
    return {
        Reach.THIS_MACHINE: f"Only this computer, at {site}. For phones on your Wi-Fi, {step}.",
        Reach.HOME_NETWORK: f"Phones on this network, at {site}, if the firewall lets them in. For "
        "relatives elsewhere, follow a recipe in docs/hosting.md.",
        Reach.ANYWHERE: f"Anyone on the internet, at {site}. That was tried only from here, so "
        "open it on a phone with its Wi-Fi off.",
    }[reach_of(site)]


def how_players_are_told() -> list[str]:
    def players_with(channel: str) -> int:
        return Destination.objects.filter(channel=channel).values("player").distinct().count()

    mailed = EmailAddress.objects.filter(verified=True).values("user").distinct().count()
    return [
        "On a page that they have open, and by the summary that any player can send to a chat.",
        f"By push, for players who turn it on: {players_with(Channel.PUSH)} so far."
        if settings.SECURE_SSL_REDIRECT
        else "Not by push, which needs an https:// address in DUDO_BASE_URL.",
        f"By mail, for players who add an address: {mailed} so far."
        if settings.MAIL_IS_SET_UP
        else "Not by mail, which needs EMAIL_URL.",
        f"By ntfy or a chat's bot, for players who add one: {players_with(Channel.HOOK)} so far.",
    ]


def _no_recent_failure(channel: str) -> None:
    if causes := [f"{n} with {why}" for way, why, n in causes_of_failure() if way == channel]:
        raise UnwellError(f"Notices are failing: {'; '.join(causes)}. Retry them in /admin/.")
