"""One connection: its numbering, pings and limits.

A link delivers each message once and in order, or it closes. Whatever carries the bytes may split,
repeat or lose them.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from game.net.protocol import messages as m
from game.net.rate_limits import TokenBucket

PING_SECONDS = 2.5
SILENCE_SECONDS = 9.0
GREETING_SECONDS = 5.0
MESSAGES_A_SECOND = 500  # also the largest burst
MESSAGES_BEFORE_STATE = 4  # from a caller: a greeting, perhaps an order or two, and a goodbye
MAX_WRITE_BYTES = 12_000

Clock = Callable[[], float]


class Wire(Protocol):
    """What carries a link's bytes."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Opened:
    """A link that this end dialled is ready for its greeting."""

    link: Link


@dataclass(frozen=True)
class Received:
    link: Link
    message: m.Message


@dataclass(frozen=True)
class Closed:
    link: Link


Traffic = Opened | Received | Closed


class Link:
    """`source` is the IP address of whoever dialled in, where that is known."""

    def __init__(
        self,
        wire: Wire,
        report: Callable[[Traffic], None],
        clock: Clock,
        *,
        dialled: bool,
        source: str | None = None,
    ) -> None:
        self.wire = wire
        self.source = source
        self.is_open = True
        self.is_stranger = not dialled  # nobody hears of a caller until they have said hello
        self._may_say = math.inf if dialled else MESSAGES_BEFORE_STATE
        self._report = report
        self._clock = clock
        self._unread = b""
        self._sent = self._received = 0
        self._sent_at = self._heard_at = clock()
        self._allowance = TokenBucket(MESSAGES_A_SECOND, MESSAGES_A_SECOND, clock)
        if dialled:
            report(Opened(self))

    @property
    def quiet_for(self) -> float:
        """Seconds since the other end was last heard from. Any thread may ask."""
        return self._clock() - self._heard_at

    def send(self, *messages: m.Message) -> None:
        """In as few writes as will do, since each is a packet at a broker."""
        data = b""
        for message in messages if self.is_open else ():
            line = m.encode(self._sent, message)
            self._sent += 1
            if isinstance(message, m.State):
                self._may_say = math.inf
            if data and len(data) + len(line) > MAX_WRITE_BYTES:
                self.wire.write(data)
                data = b""
            data += line
        if data:
            self._sent_at = self._clock()
            self.wire.write(data)

    def feed(self, data: bytes) -> None:
        """Takes bytes from the wire. Anything that breaks the protocol closes the link."""
        if not self.is_open:
            return
        *lines, self._unread = (self._unread + data).split(b"\n")
        try:
            for line in lines:
                if self.is_open:
                    self._take(line)
        except m.ProtocolError:
            self.close()
        if len(self._unread) > m.MAX_LINE_BYTES:
            self.close()

    def receive(self, message: m.Message) -> None:
        """For a wire that checks and decodes its own messages, in place of `feed`."""
        self.is_stranger = False
        self._heard_at = self._clock()
        if not isinstance(message, m.Ping):
            self._report(Received(self, message))

    def tick(self) -> None:
        """Pings, and gives up on silence. Call it a few times a second."""
        now = self._clock()
        patience = GREETING_SECONDS if self.is_stranger else SILENCE_SECONDS
        if now - self._heard_at >= patience:
            self.close()
        elif now - self._sent_at >= PING_SECONDS and (self._sent or self._received):
            self.send(m.Ping())

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._unread = b""
            self.wire.close()
            if not self.is_stranger:
                self._report(Closed(self))

    def _take(self, line: bytes) -> None:
        if not self._allowance.take():
            raise m.ProtocolError("too many messages")
        number, message = m.decode(line)
        if number < self._received:
            return
        if number > self._received:
            raise m.ProtocolError("a message was lost")
        if self.is_stranger and not isinstance(message, m.Hello):
            raise m.ProtocolError("the first message is not a greeting")
        self._received += 1
        if not isinstance(message, m.Ping):
            self._may_say -= 1
        if self._may_say < 0:
            raise m.ProtocolError("a caller without a seat has said too much")
        self.receive(message)
