"""Choosing among a machine's addresses. The adapters are made up, and nothing is sent."""

import asyncio

import ifaddr
import pytest

from game.net.transport import interfaces
from game.net.transport.interfaces import (
    broadcast_addresses,
    follow_addresses,
    is_nearby,
    own_addresses,
    own_networks,
)
from game.net.transport.tasks import running, within

LOOPBACK = [("127.0.0.1", 8), (("::1", 0, 0), 128)]
LAPTOP = [
    *LOOPBACK,
    ("169.254.3.4", 16),
    (("fe80::1", 0, 2), 64),
    (("fd00::20", 0, 0), 64),
    ("100.64.0.9", 32),
    ("172.17.0.1", 16),
    ("192.168.1.20", 24),
]


@pytest.fixture
def machine(monkeypatch):
    def with_addresses(addresses, routed=None):
        monkeypatch.setattr(interfaces, "_default_route_address", lambda: routed)
        ips = [ifaddr.IP(address, prefix, "") for address, prefix in addresses]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])

    return with_addresses


def test_the_address_on_the_home_network_is_shown_first(machine):
    machine(LAPTOP)
    best_first = ["192.168.1.20", "172.17.0.1", "100.64.0.9", "fd00::20", "169.254.3.4"]
    assert own_addresses(None) == best_first


def test_the_address_with_the_default_route_comes_before_those_of_virtual_machines(machine):
    machine([("192.168.56.1", 24), ("192.168.122.1", 24), ("10.0.0.5", 24)], routed="10.0.0.5")
    assert own_addresses(None) == ["10.0.0.5", "192.168.56.1", "192.168.122.1"]


@pytest.mark.parametrize(
    "tunnel", [("10.64.3.7", 32), ("10.8.0.6", 30), ("192.168.200.2", 31), ("100.96.1.5", 16)]
)
@pytest.mark.parametrize("wifi", [("192.168.1.20", 24), ("172.20.10.2", 28), ("10.0.0.5", 255)])
def test_the_wifi_comes_before_a_tunnel_that_has_the_default_route(machine, wifi, tunnel):
    machine([tunnel, ("192.168.56.1", 24), wifi], routed=tunnel[0])
    assert own_addresses(None) == [wifi[0], "192.168.56.1", tunnel[0]]


def test_a_machine_with_no_network_has_no_address_but_one_that_was_chosen(machine):
    machine([*LOOPBACK, (("fe80::1", 0, 2), 64)])
    assert own_addresses(None) == []
    assert own_addresses("127.0.0.1") == ["127.0.0.1"]


def test_addresses_are_reported_at_once_and_then_only_when_they_change(monkeypatch):
    home, cafe = ["192.168.1.20"], ["10.0.0.5"]
    looks = [[], [], home, home, OSError(), home, cafe]

    def look(_):
        found = looks.pop(0) if looks else []
        if isinstance(found, OSError):
            raise found
        return found

    async def follow():
        reports = asyncio.Queue()
        async with running(follow_addresses(None, reports.put_nowait)):
            await asyncio.sleep(0)
            return [reports.get_nowait()] + [await within(10, reports.get()) for _ in range(3)]

    monkeypatch.setattr(interfaces, "own_addresses", look)
    monkeypatch.setattr(interfaces, "FOLLOW_SECONDS", 0)
    assert asyncio.run(follow()) == [[], home, cafe, []]


def test_a_search_goes_to_every_network_or_to_the_chosen_interfaces_alone(machine):
    machine(LAPTOP)
    everywhere = ["127.255.255.255", "169.254.255.255", "172.17.255.255", "192.168.1.255"]
    assert broadcast_addresses(None) == everywhere
    assert broadcast_addresses("192.168.1.20") == ["192.168.1.255"]
    assert broadcast_addresses("fd00::20") == []


@pytest.mark.parametrize(
    ("caller", "expected"),
    [
        *((ip, True) for ip in ("127.0.0.1", "10.9.9.9", "100.64.0.2", "fe80::2%eth0", "fd00::9")),
        ("11.0.0.200", True),
        ("11.0.1.200", False),
        ("2a00:1:2:3::99", True),
        ("2a00:1:2:4::99", False),
        ("12.0.0.2", False),
    ],
)
def test_a_global_address_is_nearby_only_on_one_of_our_networks(machine, caller, expected):
    machine([*LAPTOP, ("11.0.0.1", 24), (("2a00:1:2:3::1", 0, 0), 64), ("12.0.0.1", 255)])
    assert is_nearby(caller, own_networks()) is expected
