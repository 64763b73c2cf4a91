"""Where the server listens, and where a phone can reach it."""

import socket
from ipaddress import IPv4Address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")

# Containers' and VPNs' adapters have addresses too, which a phone on the Wi-Fi cannot reach.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "wg")


def listen(host: str, port: int) -> socket.socket:
    if ":" in host:
        both = host in EVERY_INTERFACE and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=both)
    else:
        listener = socket.create_server((host, port))
    # Accepted connections inherit this. Without it each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def origins(host: str, port: int) -> list[str]:
    """Lists this server's addresses, starting with the one likeliest to work from a phone."""
    hosts = [*network_addresses(), "localhost"] if host in EVERY_INTERFACE else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def network_addresses() -> list[str]:
    found = [
        (adapter.nice_name.startswith(_VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private))
    return [str(ip) for _, ip in found if not ip.is_loopback and not ip.is_link_local]
