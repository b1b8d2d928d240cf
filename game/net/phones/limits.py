"""How many connections the page's server keeps, for how long, and how fast they may ask."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache

from aiohttp import web
from aiohttp.http import HttpProcessingError

from game.net.rate_limits import MAX_SOURCES, TokenBucket

MAX_CONNECTIONS = 128
IDLE_SECONDS = 5.0  # to send a whole request, on a new connection or after the last answer
REQUESTS_A_SECOND = 100  # from one address
REQUEST_BURST = 300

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
        if connection.transport:
            loop = asyncio.get_running_loop()
            self._idle[connection] = loop.call_later(IDLE_SECONDS, self.drop, connection)

    def keep(self, connection: web.RequestHandler) -> None:
        if timer := self._idle.pop(connection, None):
            timer.cancel()

    def drop(self, connection: web.RequestHandler) -> None:
        self.keep(connection)
        if connection.transport:
            connection.transport.abort()


def request_buckets() -> Callable[[str], TokenBucket]:
    """Gives each address a bucket of its own."""
    return lru_cache(MAX_SOURCES)(
        lambda _: TokenBucket(REQUESTS_A_SECOND, REQUEST_BURST, time.monotonic)
    )
