"""What phones and other copies have in common at a host's table: a link, and the orders on it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from game.match.modes.mode import Request
from game.match.party.state import Step
from game.net.protocol.link import Closed, Link, Received, Traffic
from game.net.protocol.messages import Message, Order
from game.net.transport.worker import Worker
from game.table.attendance import Contact
from game.table.hosted import HostedTable


@dataclass(eq=False)
class Caller:
    link: Link
    key: str
    has_seen: Step | None = None
    heard: int = 0  # the id of its last order
    post: list[Message] = field(default_factory=list)  # yet to be sent


C = TypeVar("C", bound=Caller)


class Devices(ABC, Generic[C]):
    """The devices of one kind. Each frame, the host has them `take` traffic, then `show`."""

    def __init__(self, table: HostedTable, network: Worker) -> None:
        self._table = table
        self._network = network
        self._callers: dict[Link, C] = {}

    @property
    def contacts(self) -> dict[str, Contact]:
        return {c.key: Contact(c.link.quiet_for, c.has_seen) for c in self._callers.values()}

    def take(self, traffic: Traffic) -> Request | None:
        """Returns what a command asks of the host's screen, if anything."""
        match traffic:
            case Closed(link):
                self._callers.pop(link, None)
            case Received(link, message):
                return self._receive(link, self._callers.get(link), message)
        return None

    @abstractmethod
    def _receive(self, link: Link, caller: C | None, message: Message) -> Request | None:
        """`caller` is None for a link that is new, or belongs to the other kind of device."""

    def _obey(self, caller: C, order: Order) -> Request | None:
        """Raises `Refused` or `ValueError`."""
        table = self._table
        if order.step <= table.state.step:
            caller.has_seen = max(order.step, caller.has_seen or order.step)
        if order.cell:
            table.choose_at(caller.key, order.step, order.cell)
        elif order.press:
            return table.press_at(caller.key, order.step, order.press)
        elif order.name is not None and (player := table.viewer(caller.key)):
            table.rename(player.id, order.name, order.face)
        return None

    def _flush(self, caller: C) -> None:
        if caller.post:
            self._network.send(caller.link, *caller.post)
            caller.post.clear()
