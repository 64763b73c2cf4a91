"""The mail channel."""

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from games import links
from games.accounts.addresses import verified_addresses
from games.accounts.preferences import voice_of
from games.notifications.messages import headline
from games.notifications.models import Delivery, Kind
from games.projections.notices import Notice, notice
from games.wording.voice import speaking

# Asks out-of-office replies to stay quiet.
HEADERS = {"Auto-Submitted": "auto-generated"}


def compose(delivery: Delivery) -> EmailMessage | None:
    """None when there is no longer anything to say, or anywhere to say it."""
    if delivery.notification is None:
        letter = delivery.letter or {}
        return EmailMessage(letter["subject"], letter["body"], to=[letter["to"]], headers=HEADERS)
    player_id = delivery.notification.player_id
    address = verified_addresses([player_id]).get(player_id)
    about = notice(delivery.notification.pk)
    if address is None or about.out_of_date:
        return None
    with speaking(voice_of(delivery.notification.player)):
        return _notice_mail(about, address)


def _notice_mail(about: Notice, address: str) -> EmailMessage:
    page = reverse("home") if about.kind == Kind.REMOVED else reverse("table", args=[about.game])
    context = {
        "headline": headline(about),
        "deadline": about.deadline,
        "link": links.absolute(page),
        "account_link": links.absolute(reverse("account")),
    }
    body = render_to_string("mail/notice.txt", context)
    return EmailMessage(headline(about), body, to=[address], headers=HEADERS)
