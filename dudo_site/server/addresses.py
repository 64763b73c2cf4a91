"""The addresses at which a phone can reach the server."""

from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
from django.conf import settings

EVERY_INTERFACE = ("0.0.0.0", "::")

# Containers' and VPNs' adapters have addresses too, which a phone on the Wi-Fi cannot reach.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "wg")


def origins(host: str, port: int) -> list[str]:
    """Lists this server's addresses, starting with the one likeliest to work from a phone."""
    hosts = [*network_addresses(), "127.0.0.1"] if host in EVERY_INTERFACE else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def remember(origin: str) -> None:
    """Notes where the server listens, for the commands that run beside it."""
    # A full disk must not keep the server from starting.
    with suppress(OSError):
        _note().write_text(origin)


def last_served() -> str:
    return _note().read_text() if _note().exists() else ""


def _note() -> Path:
    return Path(settings.DATA_DIR, "address")


def network_addresses() -> list[str]:
    found = [
        (adapter.nice_name.startswith(_VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private))
    return [str(ip) for _, ip in found if not ip.is_loopback and not ip.is_link_local]
