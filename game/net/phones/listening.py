"""The page's job on the network. The port is taken first, so that its address is known at once."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from importlib import import_module

from game.i18n import N_
from game.net.events import PageStatus
from game.net.options import PAGE_PORTS, Options
from game.net.rate_limits import IdRateLimit
from game.net.transport.pool import LinkPool
from game.net.transport.tasks import in_thread, running
from game.net.transport.tcp import listen_on_first_free
from game.net.transport.worker import Notice


async def serve_page(
    game_id: Future[str],
    id_limit: IdRateLimit,
    options: Options,
    is_member: Callable[[str], bool],
    notices: deque[Notice],
    wanted_port: int,
) -> None:
    """Runs until it is cancelled. If it fails, other copies can still join."""
    pool = LinkPool(notices, options.clock)  # of its own, so that phones never crowd a copy out
    try:
        with listen_on_first_free(wanted_port, PAGE_PORTS, options.interface) as sock:
            notices.append(PageStatus(sock.getsockname()[1]))
            # Both libraries are slow to load, and neither a frame nor a link should wait.
            await in_thread(lambda: import_module("segno"))  # for the QR code
            known_id = await asyncio.wrap_future(game_id)
            await in_thread(lambda: import_module("aiohttp.web"))

            from game.net.phones.server import Site

            async with running(pool.keep_alive()):
                await Site(known_id, id_limit, pool, is_member).serve(sock)
    except Exception as error:  # nobody else would hear of it
        problem = N_("The page for phones cannot be served ({error}).", error=error)
        notices.append(PageStatus(problem=problem))
