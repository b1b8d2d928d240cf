"""A room's job on the network. The port is taken first, so its address never waits for aiohttp."""

import asyncio
from collections import deque
from concurrent.futures import Future
from importlib import import_module

from game.i18n import N_
from game.net.events import Failed, Failure
from game.net.options import PAGE_PORTS
from game.net.phones.traffic import Listening, Report, Streams
from game.net.rate_limits import IdRateLimit
from game.net.transport.interfaces import check_interface, follow_addresses
from game.net.transport.tasks import running
from game.net.transport.tcp import listen_on_first_free
from game.net.transport.worker import NetworkError


async def serve(
    interface: str | None,
    wanted_port: int | None,
    game_id: Future[str],
    id_limit: IdRateLimit,
    streams: Streams,
    reports: deque[Report | Failed],
) -> None:
    """Runs until it is cancelled. Raises `NetworkError`."""
    check_interface(interface)
    try:
        with listen_on_first_free(wanted_port, PAGE_PORTS, interface) as sock:
            port = sock.getsockname()[1]
            following = follow_addresses(
                interface, lambda ips: reports.append(Listening(port, ips))
            )
            async with running(following):
                await asyncio.sleep(0)  # for the first report
                import_module("segno")  # for the QR code: here, no frame waits for it
                known_id = await asyncio.wrap_future(game_id)

                from game.net.phones.server import Site

                await Site(known_id, id_limit, streams, reports).serve(sock)
    except (OSError, ImportError) as error:
        message = N_("The page for phones cannot be served ({error}).", error=error)
        raise NetworkError(Failure.NETWORK, message) from None
