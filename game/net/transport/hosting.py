"""A host's job on the network: claim an ID every way that guests can come, then take calls."""

import asyncio
from collections import deque
from collections.abc import Sequence
from functools import partial

from game.i18n import N_, NN_
from game.net.address import write_address
from game.net.events import Failure, Hosting
from game.net.options import BrokerChoice, Options
from game.net.protocol.guesses import GuessLimit
from game.net.protocol.notices import BrokerStatus, Claimed, Notice, Reachable
from game.net.transport import tcp
from game.net.transport.discovery import Responder
from game.net.transport.interfaces import check_interface, follow_addresses
from game.net.transport.pool import LinkPool
from game.net.transport.tasks import any_of, running, settle
from game.net.transport.worker import NetworkError


async def serve(
    candidates: Sequence[str],
    guesses: GuessLimit,
    options: Options,
    choice: BrokerChoice,
    notices: deque[Notice],
) -> None:
    """Hosts under the first ID that is free, until it is cancelled. Raises `NetworkError`."""
    check_interface(options.interface)
    pool = LinkPool(notices, options.clock)
    async with running(pool.keep_alive()), tcp.listening(pool, options.interface) as port:

        def report(ips: list[str]) -> None:
            notices.append(Reachable([write_address(ip, port) for ip in ips]))

        responder = Responder(port, guesses, options)
        async with running(follow_addresses(options.interface, report)):
            with responder.listening():
                for game_id in candidates:
                    if await responder.claim(game_id):
                        claim = Claimed(Hosting(game_id, port))
                        await _host_unless_taken(claim, responder, pool, options.interface, choice)
    if len(candidates) == 1:
        message = N_(
            "Another game has the ID {game_id}. Choose another, or let the game draw one.",
            game_id=game_id,
        )
    else:
        message = NN_(
            "{count} ID in a row was taken. Try again, or on another network or broker.",
            "{count} IDs in a row were taken. Try again, or on another network or broker.",
            len(candidates),
        )
    raise NetworkError(Failure.ID_TAKEN, message)


async def _host_unless_taken(
    claimed: Claimed,
    responder: Responder,
    pool: LinkPool,
    interface: str | None,
    choice: BrokerChoice,
) -> None:
    """Returns only if another host has the ID on the broker before we have begun."""

    def begin() -> None:
        if not responder.answers_guests:
            responder.answers_guests = True
            pool.notices.append(claimed)

    while True:
        changed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        choice.on_change = partial(settle, changed, None)
        if choice.broker is None:
            begin()
            await changed
            continue

        from game.net.transport.brokered import BrokerHost

        client = BrokerHost(choice.broker, interface, claimed.hosting.game_id, pool)
        if responder.answers_guests:  # the ID has been given out, so it stays whatever happens
            settle(client.may_host, True)
        async with running(client.stay_connected()) as connected:
            try:
                await any_of(client.may_host, connected, changed)
                if client.may_host.done() and not client.may_host.result():
                    return
                begin()
                await any_of(connected, changed)
                if connected.done():
                    connected.result()
            finally:
                if not changed.done() or not responder.answers_guests:
                    responder.release()  # at once: leaving the broker takes a moment
        pool.notices.append(BrokerStatus(ready=False))
