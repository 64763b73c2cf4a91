"""Mail, as text and HTML."""

from collections.abc import Mapping, Sequence
from email.utils import make_msgid
from typing import Any

from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse

from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.delivery import messages
from games.delivery.channels.email import smtp
from games.notifications import notice_choices
from games.notifications.models import Delivery, Destination
from games.plumbing import links
from games.projections.notices import Notice

# Asks out-of-office replies to stay quiet.
HEADERS = {"Auto-Submitted": "auto-generated"}


LONGEST_LINE = 998


class Mail(EmailMultiAlternatives):
    def message(self, **options: Any) -> Any:
        self.extra_headers.setdefault("Message-ID", make_msgid(domain=smtp.our_name()))
        message = super().message(**options)
        # A link that is folded onto another line, or encoded to fit, is ignored by mail clients.
        message.policy = message.policy.clone(max_line_length=LONGEST_LINE)
        return message


def send(delivery: Delivery, notices: Sequence[Notice]) -> None:
    assert delivery.player is not None
    if address := address_of(delivery.player):
        smtp.send(compose(delivery.player, address, notices))


def switch_off(destination: Destination) -> bool:
    """Stops notices by mail. The address is kept, because the player signs in with it."""
    notice_choices.stop_mail(destination.player)
    return True


def send_letter(letter: Mapping[str, str]) -> None:
    smtp.send(Mail(letter["subject"], letter["body"], to=[letter["to"]], headers={**HEADERS}))


def compose(player: Player, address: str, notices: Sequence[Notice]) -> EmailMessage:
    unsubscribe = links.absolute(reverse("unsubscribe", args=[notice_choices.mail_token(player)]))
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
    mail = Mail(messages.summary(notices), text, to=[address], headers=HEADERS | one_click)
    mail.attach_alternative(render_to_string("email/notice.html", context), "text/html")
    return mail
