"""The choices that hosting and joining have in common."""

import secrets
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from game.net.address import ID_DIGITS, Broker
from game.net.protocol.link import Clock

SEARCH_PORT = 27183  # UDP
PLAY_PORTS = range(27183, 27193)  # TCP: a host takes the first that is free
PAGE_PORTS = range(27200, 27210)  # TCP: the same, for the phones' page


def draw_game_id() -> str:
    return f"{secrets.randbelow(10**ID_DIGITS):0{ID_DIGITS}}"


def key_of(token: str) -> str:
    """What a table knows a device by. It can be saved, since no device can use it as its token."""
    return sha256(token.encode()).hexdigest()[:32]


def uptime() -> float:
    """Seconds that go on counting during a suspend, as `time.monotonic` does only on Windows."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


@dataclass(frozen=True)
class Options:
    interface: str | None = None  # the one address of this machine to use
    brokers: tuple[Broker, ...] = ()
    search_port: int = SEARCH_PORT  # games find each other only if they agree on it
    clock: Clock = uptime


class BrokerChoice:
    """A host's brokers, which can change. Only the network's thread touches it."""

    def __init__(self, brokers: tuple[Broker, ...]) -> None:
        self.brokers = brokers
        self.on_change: Callable[[], object] = lambda: None

    def change(self, brokers: tuple[Broker, ...]) -> None:
        """Closes the links that go through the former ones."""
        if brokers != self.brokers:
            self.brokers = brokers
            self.on_change()
