"""This machine's addresses, and how to get from them to another's."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any, NamedTuple

import ifaddr

from game.i18n import N_
from game.net.events import Failure
from game.net.transport.tasks import in_thread
from game.net.transport.worker import NetworkError

FOLLOW_SECONDS = 2.0  # between two looks at the machine's addresses

_HOME_NETWORKS = ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")  # the likeliest first
_VPN_NETWORK = ip_network("100.64.0.0/10")


class OutOfReach(OSError):
    """The chosen interface cannot lead to that host."""


class Endpoint(NamedTuple):
    family: socket.AddressFamily
    address: tuple[Any, ...]  # as the socket module has it: IPv6 adds a flow and a scope

    @classmethod
    def of(cls, ip: str, port: int) -> Endpoint:
        return _look_up(ip, port, socket.AI_NUMERICHOST)[0]

    @property
    def ip(self) -> str:
        return str(self.address[0])

    def at_port(self, port: int) -> Endpoint:
        return Endpoint(self.family, (self.ip, port, *self.address[2:]))


def check_interface(interface: str | None) -> None:
    if interface:
        try:
            open_socket(Endpoint.of(interface, 0).family, socket.SOCK_STREAM, interface).close()
        except OSError:
            message = N_(
                "{interface} is not an address of this machine. Check --interface.",
                interface=interface,
            )
            raise NetworkError(Failure.NETWORK, message) from None


def open_socket(
    family: socket.AddressFamily, kind: socket.SocketKind, interface: str | None
) -> socket.socket:
    """A non-blocking socket that sends from `interface`, if there is one."""
    sock = socket.socket(family, kind)
    try:
        sock.setblocking(False)
        if interface:
            sock.bind(Endpoint.of(interface, 0).address)
    except OSError:
        sock.close()
        raise
    return sock


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


async def resolve(host: str, port: int, interface: str | None) -> list[Endpoint]:
    """Raises `socket.gaierror` or `OutOfReach`."""
    if interface and is_loopback(interface) and not is_loopback(host):  # not even a look-up leaves
        raise OutOfReach(
            N_(
                "{host} cannot be reached from {interface}. Check --interface.",
                host=host,
                interface=interface,
            )
        )
    endpoints = await in_thread(lambda: _look_up(host, port))
    if interface:
        family = Endpoint.of(interface, 0).family
        endpoints = [endpoint for endpoint in endpoints if endpoint.family == family]
        if not endpoints:
            raise OutOfReach(
                N_(
                    "{host} and {interface} are not both IPv4 or both IPv6.",
                    host=host,
                    interface=interface,
                )
            )
    return endpoints


def broadcast_addresses(interface: str | None) -> list[str]:
    """One for each network, since 255.255.255.255 leaves by a single interface."""
    networks = [network for network in own_networks() if network.version == 4]
    if interface:
        networks = [network for network in networks if ip_address(interface) in network]
    return [str(network.broadcast_address) for network in networks if network.prefixlen < 31]


def own_networks() -> list[IPv4Network | IPv6Network]:
    networks = (
        ip_network((ip, prefix), strict=False)
        for ip, prefix in _own_ips()
        if prefix <= ip_address(ip).max_prefixlen  # Windows has 255 for "unknown"
    )
    return list(dict.fromkeys(networks))


def is_nearby(ip: str, networks: Sequence[IPv4Network | IPv6Network]) -> bool:
    """False for a caller from the internet. A home's IPv6 addresses are global too."""
    address = ip_address(ip)
    return not address.is_global or any(address in network for network in networks)


def own_addresses(interface: str | None) -> list[str]:
    """The addresses that a guest could type, the likeliest to work first. Empty with no network."""
    if interface:
        return [interface]
    prefixes = {ip_address(ip): prefix for ip, prefix in _own_ips()}
    usable = [
        address
        for address in prefixes
        if not address.is_loopback and not (address.version == 6 and address.is_link_local)
    ]
    routed = _default_route_address()
    usable.sort(
        key=lambda address: (
            address.is_link_local,
            address.version,
            address in _VPN_NETWORK or 30 <= prefixes[address] <= 32,  # a VPN's tunnel
            str(address) != routed,
            str(address).endswith(".1"),  # we are the router, as for virtual machines
            [address not in ip_network(network) for network in _HOME_NETWORKS],
        )
    )
    return [str(address) for address in usable]


async def follow_addresses(interface: str | None, report: Callable[[list[str]], object]) -> None:
    """Reports `own_addresses` at once and then at each change, until it is cancelled."""
    reported = own_addresses(interface)
    report(reported)
    while True:
        await asyncio.sleep(FOLLOW_SECONDS)
        with suppress(OSError):  # the system may refuse while an adapter comes or goes
            # Listing the adapters can be slow, and no move should wait for it.
            addresses = await in_thread(lambda: own_addresses(interface))
            if addresses != reported:
                reported = addresses
                report(reported)


def _default_route_address() -> str | None:
    """Connecting a UDP socket sends nothing, but has the system choose an address to send from."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.connect(("203.0.113.1", 9))  # reserved for examples, so no other route leads there
        return str(sock.getsockname()[0])
    return None


def _own_ips() -> list[tuple[str, int]]:
    """Each address, with the length of its network's prefix."""
    return [
        (ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]


def _look_up(host: str, port: int, flags: int = 0) -> list[Endpoint]:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=flags)
    return [Endpoint(family, address) for family, _, _, _, address in found]
