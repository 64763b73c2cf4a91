"""A real SMTP server that keeps what it is sent."""

import asyncio
import email
import email.policy
import re
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.support.waiting import eventually, free_port


class Mailbox:
    def __init__(self, port):
        self.port, self.url = port, f"smtp://127.0.0.1:{port}"
        self.messages, self.connections = [], set()
        self.raw = []
        self.refusing = self.hanging = False
        self.recipient_answer = "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        # As Postfix does with reject_non_fqdn_helo_hostname.
        if not re.fullmatch(r"\[.+\]|.+\.[a-z]+", session.host_name):
            return "504 5.5.2 Helo command rejected: need fully-qualified hostname"
        self.greeting = session.host_name
        while self.hanging:
            await asyncio.sleep(0.1)
        self.connections.add(server)
        envelope.rcpt_tos.append(address)
        return self.recipient_answer

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 - aiosmtpd's name
        if self.refusing:
            return "451 Try again later"
        self.raw.append(envelope.content)
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"

    def hang_up(self):
        for each in self.connections:
            each.loop.call_soon_threadsafe(each.transport.close)
        eventually(lambda: all(each.transport is None for each in self.connections))

    def subjects(self, to=None):
        return [each["Subject"] for each in self.messages if to in (None, each["To"])]

    def latest_code(self, to):
        codes = [re.search(r"(?:code|Dudo): (\S+)$", subject) for subject in self.subjects(to)]
        return next((code[1] for code in reversed(codes) if code), None)


@contextmanager
def running_smtp(**options):
    mailbox = Mailbox(free_port())
    controller = Controller(
        mailbox, hostname="127.0.0.1", port=mailbox.port, ready_timeout=30, **options
    )
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()


def add_address(player, address, mailbox, *, deliver=lambda: None):
    """Verifies an address through the API. With no worker running, pass what sends the mail."""
    flow = player.ok("POST", "/me/email/", {"email": address})
    deliver()
    code = eventually(lambda: mailbox.latest_code(address))
    player.ok("POST", "/me/email/confirm/", flow | {"code": code})
