"""Mail, as text and HTML."""

from collections.abc import Mapping, Sequence
from smtplib import SMTPRecipientsRefused

from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.delivery import messages
from games.delivery.channels.transport import DeadChannelError
from games.notifications import preferences
from games.notifications.models import Delivery, Destination
from games.plumbing import links
from games.projections.notices import Notice

# Asks out-of-office replies to stay quiet.
HEADERS = {"Auto-Submitted": "auto-generated"}
MAILBOX_UNUSABLE = range(550, 554)


def send(delivery: Delivery, notices: Sequence[Notice]) -> None:
    assert delivery.player is not None
    if address := address_of(delivery.player):
        try:
            compose(delivery.player, address, notices).send()
        except SMTPRecipientsRefused as error:
            code, words = next(iter(error.recipients.values()))
            # 5.7.x is about this server's standing, such as a relay refused, not about the address.
            if code in MAILBOX_UNUSABLE and not words.startswith(b"5.7."):
                raise DeadChannelError from error
            raise


def switch_off(destination: Destination) -> bool:
    """The address stays, to sign in with."""
    preferences.stop_mail(destination.player)
    return True


def send_letter(letter: Mapping[str, str]) -> None:
    EmailMessage(letter["subject"], letter["body"], to=[letter["to"]], headers=HEADERS).send()


def compose(player: Player, address: str, notices: Sequence[Notice]) -> EmailMessage:
    unsubscribe = links.absolute(reverse("unsubscribe", args=[preferences.mail_token(player)]))
    context = {
        "subject": messages.summary(notices),
        "items": [
            (
                messages.headline(each),
                messages.move_by(each),
                links.absolute(messages.page_for(each)),
            )
            for each in notices
        ],
        "settings_link": links.absolute(reverse("notice_settings")),
        "unsubscribe_link": unsubscribe,
    }
    one_click = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    text = render_to_string("email/notice.txt", context)
    mail = EmailMultiAlternatives(
        messages.summary(notices), text, to=[address], headers=HEADERS | one_click
    )
    mail.attach_alternative(render_to_string("email/notice.html", context), "text/html")
    return mail
