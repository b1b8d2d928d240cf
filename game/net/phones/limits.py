"""How many connections the page's server keeps, for how long, and how fast they may ask."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError

MAX_CONNECTIONS = 128
IDLE_SECONDS = 5.0  # to send a whole request, on a new connection or after the last answer
REQUESTS_A_SECOND = 100  # from one address
REQUEST_BURST = 300
MAX_SOURCES = 1024

_log = logging.getLogger(__name__)
_log.addFilter(  # junk from the network is answered, and is no fault of the game's
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
)


class LimitedServer(web.Server):
    """Drops connections that idle. In a crowd, the one that has idled longest makes room."""

    def __init__(self, handle: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        super().__init__(
            handle, handler_cancellation=True, access_log=None, logger=_log, auto_decompress=False
        )
        self._idle: dict[web.RequestHandler, asyncio.TimerHandle] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self.expect_request(handler)
        if len(self._idle) > MAX_CONNECTIONS:
            self.drop(next(iter(self._idle)))

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self.keep(handler)

    def expect_request(self, connection: web.RequestHandler) -> None:
        self.keep(connection)
        loop = asyncio.get_running_loop()
        self._idle[connection] = loop.call_later(IDLE_SECONDS, self.drop, connection)

    def keep(self, connection: web.RequestHandler) -> None:
        if timer := self._idle.pop(connection, None):
            timer.cancel()

    def drop(self, connection: web.RequestHandler) -> None:
        self.keep(connection)
        if connection.transport:
            connection.transport.abort()


class RateLimit:
    """A token bucket for each address."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}  # the one used longest ago comes first

    def allows(self, source: str) -> bool:
        now = time.monotonic()
        left, counted_at = self._buckets.pop(source, (REQUEST_BURST, now))
        left = min(REQUEST_BURST, left + (now - counted_at) * REQUESTS_A_SECOND)
        self._buckets[source] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > MAX_SOURCES:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1
