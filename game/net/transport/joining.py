"""A guest's job on the network: find the host, and then keep a link to it by the same way."""

import asyncio
import socket
import time
from collections import deque
from contextlib import aclosing, suppress

from game.i18n import N_
from game.net.address import Target, write_address
from game.net.events import Failure
from game.net.options import PLAY_PORTS, Options
from game.net.transport import discovery, tcp
from game.net.transport.interfaces import Endpoint, OutOfReach, check_interface, resolve
from game.net.transport.pool import LinkPool
from game.net.transport.tasks import any_of, running, within
from game.net.transport.worker import NetworkError, Notice

SEARCH_SECONDS = 4.5
BROKER_SEARCH_SECONDS = 10.5  # a little longer than a broker gets, so that its failure can be named
HEAD_START_SECONDS = 0.4  # of the direct way over the brokers
HANDSHAKE_SECONDS = 10.0
PORT_ASKS = 5
PORT_ASK_SECONDS = 0.3
REDIAL_SECONDS = 0.25
DIAL_SECONDS = 3.0
SEARCH_AGAIN_SECONDS = 1.0
BRIEF_LINK_SECONDS = 2.0


async def find_and_join(target: Target, options: Options, notices: deque[Notice]) -> None:
    """Runs until it is cancelled. Raises `NetworkError`."""
    check_interface(options.interface)
    pool = LinkPool(notices, options.clock)
    async with running(pool.keep_alive()), aclosing(_DirectRoute(target, options, pool)) as route:
        if options.brokers and not target.host:  # an address names one machine, and no other
            await _look_both_ways(route, options, pool)
        else:
            try:
                await within(SEARCH_SECONDS, route.reach())
            except OSError as error:
                raise route.explain(error) from None
        await route.stay_linked()


class _DirectRoute:
    def __init__(self, target: Target, options: Options, pool: LinkPool) -> None:
        self.target = target
        self.endpoints: list[Endpoint] = []  # the host's, once they are known
        self._options = options
        self._pool = pool
        self._socket: socket.socket | None = None  # connected, and not yet in use

    async def reach(self) -> None:
        """Finds the host and connects. Raises `OSError`, and may search for ever."""
        await self._find()
        await self._dial()

    async def stay_linked(self) -> None:
        """It searches again unless a link has lasted: another game may have the host's old port."""
        while True:
            began, sock, self._socket = time.monotonic(), self._socket, None
            if sock:
                await tcp.run_link(sock, self._pool)
            has_lasted = time.monotonic() - began >= BRIEF_LINK_SECONDS
            await asyncio.sleep(REDIAL_SECONDS)
            if not has_lasted:
                with suppress(OSError):
                    await within(SEARCH_AGAIN_SECONDS, self._find())
            with suppress(OSError):
                await within(DIAL_SECONDS, self._dial())

    async def aclose(self) -> None:
        if self._socket:
            self._socket.close()

    def explain(self, error: BaseException | None) -> NetworkError:
        game_id, host = self.target.game_id, self.target.host
        if isinstance(error, OutOfReach):
            return NetworkError(Failure.UNREACHABLE, str(error))
        if not self.endpoints:
            message = (
                N_(
                    "The name {host} is unknown. Check its spelling, or use the host's address.",
                    host=host,
                )
                if host
                else N_(
                    "Game {game_id} was not found. Check the ID, and that you are on the same "
                    "network. If searching is blocked, join with the address on the host's screen.",
                    game_id=game_id,
                )
            )
            return NetworkError(Failure.NOT_FOUND, message)
        where = write_address(*self.endpoints[0].address[:2])
        if host:
            message = N_(
                "Game {game_id} was not found at {address}. Check the address, the port and the "
                "host's firewall.",
                game_id=game_id,
                address=where,
            )
            return NetworkError(Failure.NOT_FOUND, message)
        message = N_(
            "Game {game_id} is at {address}, but cannot be reached. Check the host's firewall.",
            game_id=game_id,
            address=where,
        )
        return NetworkError(Failure.UNREACHABLE, message)

    async def _find(self) -> None:
        """A host that was lost may have a new address or port, to which its ID or name leads."""
        target, interface = self.target, self._options.interface
        if target.host is None:
            asked = discovery.everyone(self._options)
            self.endpoints = [await discovery.seek(target.game_id, asked, interface)]
            return
        port = self.endpoints[0].address[1] if self.endpoints else target.port or PLAY_PORTS[0]
        self.endpoints = await resolve(target.host, port, interface)
        if target.port is None:
            await self._ask_for_port()

    async def _dial(self) -> None:
        self._socket = await tcp.connect(self.endpoints, self._options.interface)

    async def _ask_for_port(self) -> None:
        """Hosts that share a machine are picked by the asker's port, so each ask is a new one."""
        asked = discovery.only(self.endpoints, self._options)
        for _ in range(PORT_ASKS):
            with suppress(TimeoutError):
                asking = discovery.seek(self.target.game_id, asked, self._options.interface)
                self.endpoints = [await within(PORT_ASK_SECONDS, asking)]
                return


async def _look_both_ways(route: _DirectRoute, options: Options, pool: LinkPool) -> None:
    """Returns if the direct route is connected, and else plays through the brokers for good."""
    from game.net.transport.brokered import BrokerGuest

    game_id = route.target.game_id
    guest = BrokerGuest(options, game_id, pool)
    async with running(guest.stay_connected()) as connected:
        time_limit = asyncio.sleep(BROKER_SEARCH_SECONDS)
        async with running(route.reach()) as direct, running(time_limit) as end:
            await any_of(direct, seconds=HEAD_START_SECONDS)
            await any_of(direct, guest.found, end)
            if direct.done() and not direct.exception():
                return
            await any_of(guest.found, end)
        if guest.found.done():
            guest.proceed()
            await any_of(guest.linked, seconds=HANDSHAKE_SECONDS)
        if guest.linked.done():
            await connected
    if route.endpoints:
        raise route.explain(None)
    if problem := guest.status.problem:
        # Translators: {problem} is a whole sentence about the server.
        message = N_(
            "{problem} Game {game_id} is not on this network either.",
            problem=problem,
            game_id=game_id,
        )
        raise NetworkError(Failure.BROKER, message)
    message = N_(
        "Game {game_id} was not found, nearby or over the internet. Check the ID, and that the"
        " host has switched on “Over the internet” and uses the same server.",
        game_id=game_id,
    )
    raise NetworkError(Failure.NOT_FOUND, message)
