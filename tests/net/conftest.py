import socket

import pytest

from game.net.phones import listening
from game.net.transport import brokered, discovery, joining, tcp
from tests.net.ends import Ends
from tests.net.loopback import Loopback
from tests.net.mosquitto import Mosquitto


@pytest.fixture(autouse=True)
def _no_errors_on_the_network_thread(caplog):
    """asyncio logs an exception in a callback, and carries on."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


@pytest.fixture(autouse=True)
def _ports_of_their_own(monkeypatch):
    """With the usual ports, a guest could dial back in to another test's host."""
    monkeypatch.setattr(tcp, "PLAY_PORTS", ())
    monkeypatch.setattr(listening, "PAGE_PORTS", ())


@pytest.fixture
def quick(monkeypatch):
    """Skips the waits that only matter when hosts compete, or when there are two ways to one."""
    monkeypatch.setattr(discovery, "CLAIM_SECONDS", 0.01)
    monkeypatch.setattr(brokered, "CLAIM_SECONDS", 0.01)
    monkeypatch.setattr(joining, "HEAD_START_SECONDS", 0)


@pytest.fixture
def mosquitto(tmp_path):
    with Mosquitto(tmp_path) as running:
        yield running


@pytest.fixture
def spare(tmp_path_factory):
    """A second broker."""
    with Mosquitto(tmp_path_factory.mktemp("spare")) as running:
        yield running


@pytest.fixture
def ends():
    with Ends() as made:
        yield made


@pytest.fixture
def direct(tmp_path):
    with Loopback(folder=tmp_path) as net:
        yield net


@pytest.fixture
def apart(mosquitto, tmp_path):
    with Loopback(mosquitto, folder=tmp_path) as net:
        yield net


@pytest.fixture(params=["direct", pytest.param("apart", marks=pytest.mark.slow)])
def net(request, quick):
    """Runs a test over TCP, and again through a broker."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def no_names(monkeypatch):
    """A resolver that knows no host name. The list holds those that it was asked for."""
    asked, look_up = [], socket.getaddrinfo

    def numbers_only(host, port, family=0, type=0, proto=0, flags=0):
        try:
            return look_up(host, port, family, type, proto, flags | socket.AI_NUMERICHOST)
        except socket.gaierror:
            asked.append(host)
            raise

    monkeypatch.setattr(socket, "getaddrinfo", numbers_only)
    return asked
