"""All the open links of one player, whatever carries them.

A transport hands each connection to `dialled` or `answered` as a `Wire`, and feeds the link that
it gets back.
"""

import asyncio
from collections import deque

from game.net.protocol.link import Clock, Link, Received, Traffic, Wire
from game.net.transport.worker import Notice

# Room for a full table to call again at once, through two brokers, before its old links time out.
MAX_LINKS = 96
# Notices that have not been polled for. Callers are turned away long before a player is cut off.
BUSY_BACKLOG = 1000
MAX_BACKLOG = 10_000
TICK_SECONDS = 0.25
SLEEP_SECONDS = 2.0  # a tick that takes longer means that the machine has slept


class LinkPool:
    def __init__(self, notices: deque[Notice], clock: Clock) -> None:
        self.notices = notices
        self._clock = clock
        self._links: list[Link] = []

    def dialled(self, wire: Wire) -> Link:
        return self._add(Link(wire, self._report, self._clock, dialled=True))

    def answered(self, wire: Wire, source: str | None) -> Link:
        """In a crowd, the stranger who has been silent longest makes room."""
        link = self._add(Link(wire, self._report, self._clock, dialled=False, source=source))
        if len(self.notices) >= BUSY_BACKLOG:
            link.close()
        elif len(self._links) > MAX_LINKS:
            next(other for other in self._links if other.is_stranger).close()
        return link

    async def keep_alive(self) -> None:
        while True:
            before = self._clock()
            await asyncio.sleep(TICK_SECONDS)
            # After a sleep, a link that seems silent may have a move or a goodbye waiting unread.
            if self._clock() - before <= SLEEP_SECONDS:
                for link in self._links:
                    link.tick()

    def _add(self, link: Link) -> Link:
        self._links = [*(other for other in self._links if other.is_open), link]
        return link

    def _report(self, traffic: Traffic) -> None:
        self.notices.append(traffic)
        if isinstance(traffic, Received) and len(self.notices) >= MAX_BACKLOG:
            traffic.link.close()
