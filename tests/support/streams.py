"""A client of server-sent events."""

import json
from contextlib import contextmanager

import httpx

from tests.support.schema import check_payload


@contextmanager
def listening(server, player, path, *, repeats=False):
    """Gives the events after `ready`, as (name, data)."""
    headers = {"Authorization": f"Bearer {player.token}"}
    address = f"{server.origin}/api/v1{path}"
    options = {"verify": server.verify, "timeout": 20, "trust_env": False}
    with httpx.stream("GET", address, headers=headers, **options) as response:
        assert response.headers["Content-Type"] == "text/event-stream"
        assert "Dudo-Topics" not in response.headers
        events = _events(response.iter_lines())
        assert next(events) == ("ready", {})
        # Another comes when a process first joins the others through Redis.
        yield (each for each in events if repeats or each[0] != "ready")


def _events(lines):
    for line in lines:
        if line.startswith("event: "):
            name, data = (
                line.removeprefix("event: "),
                json.loads(next(lines).removeprefix("data: ")),
            )
            check_payload(name, data)
            yield name, data


def until(events, name, **wanted):
    """The events before the first that matches."""
    passed = []
    for event, data in events:
        if event == name and wanted.items() <= data.items():
            return passed
        passed.append((event, data))
    raise AssertionError(f"The stream ended with no {name}")
