"""All that passes between a host or a guest and the network, which may be on another thread."""

from collections import deque
from dataclasses import dataclass
from typing import Protocol

from game.net.events import Failed, Hosting
from game.net.protocol.link import Link, Traffic
from game.net.protocol.messages import Message

GOODBYE_SECONDS = 2.0  # for which quitting waits, so that the last messages get out
NOTICES_A_POLL = 100


@dataclass(frozen=True)
class Claimed:
    """The ID is ours."""

    hosting: Hosting


@dataclass(frozen=True)
class Reachable:
    """Where guests can call us now. The first comes before `Claimed`."""

    addresses: list[str]


@dataclass(frozen=True)
class BrokerStatus:
    """Ready if any broker is. There is a problem only once every broker has one."""

    ready: bool
    problem: str | None = None


Notice = Traffic | Claimed | Reachable | BrokerStatus | Failed


class Network(Protocol):
    notices: deque[Notice]

    def send(self, link: Link, *messages: Message) -> None: ...

    def drop(self, link: Link) -> None: ...

    def stop(self) -> None: ...

    def join(self, timeout: float) -> bool: ...
