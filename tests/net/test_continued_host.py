"""A host that starts again with its former port and secret, and the guests who come back."""

import socket

import pytest

from game.net.address import Target
from game.net.protocol.link import Closed
from tests.net.ends import GAME_ID

SECRET = bytes(range(32))


@pytest.mark.parametrize("way", ["search", "address", "address and port"])
def test_a_guest_nearby_is_back_at_the_former_port(ends, quick, way):
    first = ends.host()
    port = first.hosting.port
    target = Target(
        GAME_ID, None if way == "search" else "127.0.0.1", port if "port" in way else None
    )
    guest = ends.join(home="Ann", target=target)
    first.close()
    assert ends.host(port=port).hosting.port == port
    ends.until(lambda: guest.met == ["Ann", "Ann"])


@pytest.mark.parametrize("address", [None, "127.0.0.1"])
def test_a_guest_who_typed_no_port_follows_a_host_whose_port_is_taken(ends, quick, address):
    first = ends.host()
    port = first.hosting.port
    guest = ends.join(home="Ann", target=Target(GAME_ID, address))
    first.close()
    with socket.socket() as squatter:
        squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        squatter.bind(("127.0.0.1", port))
        squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
        assert ends.host(port=port).hosting.port != port
        ends.until(lambda: guest.met == ["Ann", "Ann"])


def test_a_guest_at_a_broker_is_back_only_with_the_host_that_has_the_secret(
    ends, mosquitto, spare, quick
):
    both = mosquitto.url(), spare.url()
    first = ends.host(both[0], secret=SECRET)
    guest = ends.join(*both)
    first.close()
    ends.until(lambda: guest.noticed[Closed])
    stranger = ends.host(both[0], name="Cy")
    ends.host(both[1], secret=SECRET)
    ends.until(lambda: len(guest.met) == 2)
    assert (guest.met, stranger.met) == (["Ann", "Ann"], [])
