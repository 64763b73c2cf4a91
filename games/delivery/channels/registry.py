"""Every channel, in the order of the settings page. A name has 16 characters at most."""

from django.utils.translation import gettext_lazy as _

from games.delivery.channels.email import mail_sender
from games.delivery.channels.hook import hook_sender
from games.delivery.channels.push import push_sender
from games.delivery.channels.transport import Transport
from games.notifications.models import Kind

CHANNELS: dict[str, Transport] = {
    "push": Transport(
        _("Push"), push_sender.send, threads=4, card="push/card.html", when_dead=Kind.PUSH_OFF
    ),
    "email": Transport(
        _("Email"),
        mail_sender.send,
        threads=3,
        card="email/card.html",
        when_dead=Kind.MAIL_OFF,
        switch_off=mail_sender.switch_off,
        is_our_server=True,
    ),
    "hook": Transport(
        _("Chat"), hook_sender.send, threads=2, card="hook/card.html", when_dead=Kind.HOOK_OFF
    ),
}
