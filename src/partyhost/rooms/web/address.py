"""Where the pages are: this machine's address on the local network, and a port."""

import contextlib
import errno
import ipaddress
import socket
from collections.abc import Iterable

import psutil

from partyhost.errors import DeviceError, InputError

LOOPBACK = "127.0.0.1"
# A browser keeps its seat per port, so the choice must come out the same after a restart.
USUAL_PORTS = range(7777, 7787)
# Containers, virtual machines and VPNs: a phone on the Wi-Fi cannot reach those.
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "vmnet", "vmware", "vbox"),
    *("virtualbox", "bridge", "tun", "tap", "utun", "ppp", "wg", "tailscale", "zt"),
)


def local_address() -> str:
    """Read from the list of interfaces, so nothing is sent. Loopback when there is no network."""
    try:
        up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
        interfaces = psutil.net_if_addrs()
    except OSError:
        return LOOPBACK
    return best_address(
        (name, entry.address)
        for name, entries in interfaces.items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    )


def best_address(interfaces: Iterable[tuple[str, str]]) -> str:
    """Among (interface name, address) pairs, the address that a guest's phone most likely reaches."""

    def drawbacks(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, text = interface
        address = ipaddress.ip_address(text)
        return (
            address.is_loopback,
            name.lower().startswith(_VIRTUAL),
            address.is_link_local,
            not address.is_private,
            not text.startswith("192.168."),
        )

    return min(interfaces, key=drawbacks, default=("", LOOPBACK))[1]


def listen_on(port: int | None) -> socket.socket:
    """Without a port: the first usual one that is free, or else any."""
    if port is None:
        for usual in USUAL_PORTS:
            with contextlib.suppress(DeviceError):
                return listen_on(usual)
        port = 0
    if not 0 <= port <= 65535:
        raise InputError(f"{port} is not a port. Give --port a number from 1024 to 65535.")
    try:
        return socket.create_server(("", port), backlog=128)
    except OSError as error:
        cause = {
            errno.EADDRINUSE: "another program is using it",
            errno.EACCES: "this user is not allowed to open it",
        }.get(error.errno or 0, error.strerror)
        raise DeviceError(
            f"Cannot serve the pages on port {port}: {cause}. "
            "Give --port another number above 1023, or leave it out."
        ) from error
