"""A host's job on the network: claim an ID every way that guests can come, then take calls."""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.i18n import N_, NN_
from game.net.events import BrokerStatus, Failure, Hosting, OwnAddresses
from game.net.options import BrokerChoice, Options
from game.net.rate_limits import IdRateLimit
from game.net.transport import tcp
from game.net.transport.discovery import Responder
from game.net.transport.interfaces import check_interface, follow_addresses
from game.net.transport.pool import LinkPool
from game.net.transport.tasks import any_of, running, settle
from game.net.transport.worker import NetworkError, Notice

BROKER_WAIT_SECONDS = 4.0  # for a broker to say that the ID is taken. Direct play waits no longer.


async def serve(
    candidates: Sequence[str],
    id_limit: IdRateLimit,
    options: Options,
    choice: BrokerChoice,
    notices: deque[Notice],
    *,
    port: int,
    secret: bytes,
) -> None:
    """Hosts under the first ID that is free, until it is cancelled. Raises `NetworkError`.

    A host that is continued passes its former `port` and `secret`, so that its guests find it
    again. Their links may open before the ID is claimed.
    """
    check_interface(options.interface)
    pool = LinkPool(notices, options.clock)
    async with (
        running(pool.keep_alive()),
        running(follow_addresses(options.interface, lambda ips: notices.append(OwnAddresses(ips)))),
        tcp.listening(pool, options.interface, port) as port,
    ):
        responder = Responder(port, id_limit, options)
        with responder.listening():
            for game_id in candidates:
                if await responder.claim(game_id):
                    await _host_unless_taken(
                        Hosting(game_id, port), responder, pool, options, choice, secret
                    )
    if len(candidates) == 1:
        message = N_(
            "Another game has the ID {game_id}. Choose another, or let the game draw one.",
            game_id=game_id,
        )
    else:
        message = NN_(
            "{count} ID in a row was taken. Try again, or use another network or server.",
            "{count} IDs in a row were taken. Try again, or use another network or server.",
            len(candidates),
        )
    raise NetworkError(Failure.ID_TAKEN, message)


async def _host_unless_taken(
    hosting: Hosting,
    responder: Responder,
    pool: LinkPool,
    options: Options,
    choice: BrokerChoice,
    secret: bytes,
) -> None:
    """Returns only if another host has the ID on a broker before we have begun."""

    def begin() -> None:
        if not responder.answers_guests:
            responder.answers_guests = True
            pool.notices.append(hosting)

    while True:
        changed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        choice.on_change = partial(settle, changed, None)
        if not choice.brokers:
            begin()
            await changed
            continue

        from game.net.transport.brokered import BrokerHost

        host = BrokerHost(replace(options, brokers=choice.brokers), hosting.game_id, pool, secret)
        if responder.answers_guests:  # the ID has been given out, so it stays whatever happens
            settle(host.may_host, True)
        async with running(host.stay_connected()) as connected:
            try:
                await any_of(host.may_host, connected, changed, seconds=BROKER_WAIT_SECONDS)
                settle(host.may_host, True)
                if not host.may_host.result():
                    return
                begin()
                await any_of(connected, changed)
                if connected.done():
                    connected.result()
            finally:
                if not changed.done() or not responder.answers_guests:
                    responder.release()  # at once: leaving the brokers takes a moment
        pool.notices.append(BrokerStatus(ready=False))
