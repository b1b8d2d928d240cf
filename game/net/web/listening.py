"""A room's job on the network. The port is taken first, so its address never waits for aiohttp."""

import asyncio
from collections import deque
from concurrent.futures import Future
from importlib import import_module

from game.net.address import write_address
from game.net.events import Failed, Failure
from game.net.options import PAGE_PORTS
from game.net.protocol.guesses import GuessLimit
from game.net.transport.interfaces import check_interface, own_addresses
from game.net.transport.tcp import listen_on_first_free
from game.net.transport.worker import NetworkError
from game.net.web.traffic import Listening, Report, Streams


async def serve(
    interface: str | None,
    game_id: Future[str],
    guesses: GuessLimit,
    streams: Streams,
    reports: deque[Report | Failed],
) -> None:
    """Runs until it is cancelled. Raises `NetworkError`."""
    check_interface(interface)
    try:
        with listen_on_first_free(PAGE_PORTS, interface) as sock:
            port = sock.getsockname()[1]
            ips = own_addresses(interface) or ["127.0.0.1"]
            reports.append(Listening([write_address(ip, port) for ip in ips]))
            import_module("segno")  # for the QR code: here, while the ID is claimed, no frame waits
            known_id = await asyncio.wrap_future(game_id)

            from game.net.web.server import Site

            await Site(known_id, guesses, streams, reports).serve(sock)
    except (OSError, ImportError) as error:
        message = f"The page for phones cannot be served ({error})."
        raise NetworkError(Failure.NETWORK, message) from None
