"""A host's job on the network: claim an ID every way that guests can come, then take calls."""

import asyncio
from collections import deque
from collections.abc import Awaitable

from game.net.address import draw_game_id, write_address
from game.net.events import Failure, Hosting
from game.net.options import Options
from game.net.protocol.guesses import GuessLimit
from game.net.protocol.notices import Claimed, Notice
from game.net.transport import tcp
from game.net.transport.discovery import Responder
from game.net.transport.interfaces import check_interface, own_addresses
from game.net.transport.pool import LinkPool
from game.net.transport.tasks import any_of, running
from game.net.transport.worker import NetworkError

DRAWS = 10


async def serve(
    wanted: str | None, guesses: GuessLimit, options: Options, notices: deque[Notice]
) -> None:
    """Runs until it is cancelled. Raises `NetworkError`."""
    check_interface(options.interface)
    pool = LinkPool(notices, options.clock)
    async with running(pool.keep_alive()), tcp.listening(pool, options.interface) as port:
        addresses = [write_address(ip, port) for ip in own_addresses(options.interface)]
        responder = Responder(port, guesses, options)
        with responder.listening():
            for game_id in [wanted] if wanted else [draw_game_id() for _ in range(DRAWS)]:
                if await responder.claim(game_id):
                    claimed = Claimed(Hosting(game_id, port), addresses)
                    await _host_unless_taken(claimed, responder, pool, options)
    if wanted:
        message = f"Another game has the ID {wanted}. Choose another, or let the game draw one."
    else:
        message = f"{DRAWS} IDs in a row were taken. Try again, or on another network or broker."
    raise NetworkError(Failure.ID_TAKEN, message)


async def _host_unless_taken(
    claimed: Claimed, responder: Responder, pool: LinkPool, options: Options
) -> None:
    """Returns only if another host has the ID on the broker."""

    async def host_during(lifetime: Awaitable[object]) -> None:
        responder.answers_guests = True
        pool.notices.append(claimed)
        await lifetime

    if options.broker is None:
        await host_during(asyncio.Event().wait())
        return

    from game.net.transport.brokered import BrokerHost

    client = BrokerHost(options.broker, options.interface, claimed.hosting.game_id, pool)
    async with running(client.stay_connected()) as connected:
        try:
            await any_of(client.may_host, connected)
            if connected.done() or client.may_host.result():
                await host_during(connected)
        finally:
            responder.release()  # at once: leaving the broker takes a moment
