"""A third channel, added as the docs say, on a real server."""

import json
import sys

import pytest

from tests.support.environment import ROOT
from tests.support.server import Server
from tests.support.smtp import add_address, running_smtp
from tests.support.waiting import eventually

pytestmark = pytest.mark.once

# The pigeon writes to the file that is its address, and dies once that is gone.
WITH_PIGEONS = """
import pathlib, dudo_site.cli

def fly(delivery, notices):
    from games.delivery.channels.transport import DeadChannelError
    loft = pathlib.Path(delivery.destination.endpoint)
    if not loft.exists():
        raise DeadChannelError
    loft.write_text(notices[0].kind)

def add_the_row(config):
    from games.delivery.channels.registry import CHANNELS, Kind, Transport
    CHANNELS["pigeon"] = Transport("Pigeon", fly, 1, "email/card.html", Kind.PUSH_OFF)

import games.apps
games.apps.GamesConfig.ready = add_the_row
dudo_site.cli.main()
"""
ADD_A_LOFT = (
    "from games.notifications import destinations;"
    "destinations.add(Player.objects.get(), 'pigeon', {!r}, most=1)"
)


def test_it_is_offered_carries_notices_and_dies_alone(tmp_path):
    (loft := tmp_path / "loft").touch()
    with running_smtp() as mailbox:
        server = Server(tmp_path, PYTHONPATH=ROOT, EMAIL_URL=mailbox.url)
        server.command = (sys.executable, "-c", WITH_PIGEONS)
        try:
            server.start()
            [ana] = server.guests("Ana")
            add_address(ana, "ana@example.org", mailbox)
            server.manage("shell", "-c", ADD_A_LOFT.format(str(loft))).check_returncode()

            def ask(method, route, body=None):
                """Past the check against the schema, which knows no pigeons."""
                headers = {"Authorization": f"Bearer {ana.token}"}
                address = f"/api/v1/notifications/{route}/"
                return server.send(method, address, json.dumps(body or {}), headers).json()

            assert ask("PATCH", "settings", {"pigeon": ["turns"]})["pigeon"] == ["turns"]
            assert ask("POST", "test") == {"channels": ["email", "pigeon"]}
            assert eventually(lambda: loft.read_text() == "test")

            loft.unlink()
            ask("POST", "test")
            assert eventually(lambda: "push_off" in ana.notices())
            assert ask("POST", "test") == {"channels": ["email"]}
            assert len(ask("GET", "settings")["email"]) == 4
        finally:
            server.stop()
