import logging
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Player
from games.notifications import notice_choices, outbox
from games.notifications.models import Channel
from games.web import wanted_seat
from games.web.accounts.signing_in import sign_in_again

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_taken": _("That address belongs to another player here. Sign in with it instead.")
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Queues mail in the outbox, so that a slow mail server never holds a web thread."""
        message = self.render_mail(template_prefix, email, context)
        outbox.post_letter(to=email, subject=message.subject, body=message.body)

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        """A new address starts with mail on, though the old one may have had it switched off."""
        confirmed = bool(super().confirm_email(request, email_address))
        if confirmed:
            notice_choices.switch_on(email_address.user, Channel.EMAIL)
        return confirmed

    def login(self, request: HttpRequest, user: Player) -> None:
        sign_in_again(request, user)

    def get_email_verification_redirect_url(self, email_address: object) -> str:
        return wanted_seat.take(self.request, self.request.user)

    def get_client_ip(self, request: HttpRequest) -> str:
        """allauth fails if fewer proxies wrote X-Forwarded-For than we expect.

        Our nearest proxy has then dropped what the others wrote, or the visitor came round them.
        """
        forwarded = request.headers.get("X-Forwarded-For", "").split(",")
        if forwarded == [""] or len(forwarded) >= settings.PROXY_COUNT:
            return str(super().get_client_ip(request))
        logger.warning("Fewer proxies than DUDO_PROXY_COUNT wrote X-Forwarded-For")
        with suppress(ValueError):
            return str(ip_address(forwarded[-1].strip()))
        return str(request.META["REMOTE_ADDR"])

    def is_ajax(self, request: HttpRequest) -> bool:
        """Makes allauth always answer in HTML, since programs use the API."""
        return False

    def add_message(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        # The API drives the same flows, and has no page to show a message on.
        if not request.path.startswith("/api/"):
            super().add_message(request, *args, **kwargs)
