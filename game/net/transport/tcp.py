"""Links over TCP."""

import asyncio
import itertools
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import cast

from game.net.options import PLAY_PORTS
from game.net.protocol.link import Link
from game.net.transport.interfaces import Endpoint, open_socket
from game.net.transport.pool import LinkPool
from game.net.transport.tasks import any_of, running, settle

STAGGER_SECONDS = 0.3  # TCP itself waits a whole second before it repeats a lost SYN
LINGER_SECONDS = 0.5
MAX_UNSENT_BYTES = 1 << 20


class TcpWire(asyncio.Protocol):
    _transport: asyncio.Transport
    _link: Link

    def __init__(self, make_link: Callable[["TcpWire", str], Link]) -> None:
        self.gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._make_link = make_link
        self._has_spoken = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        with suppress(OSError):  # macOS refuses options once the caller has gone again
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer = transport.get_extra_info("peername") or ("",)
        # A listener on both IP versions sees IPv4 callers in disguise.
        self._link = self._make_link(self, peer[0].removeprefix("::ffff:"))

    def data_received(self, data: bytes) -> None:
        self._link.feed(data)

    def connection_lost(self, exc: Exception | None) -> None:
        settle(self.gone, None)
        self._link.close()

    def write(self, data: bytes) -> None:
        if self._transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self._transport.abort()
        elif not self._transport.is_closing():
            self._has_spoken = True
            self._transport.write(data)

    def close(self) -> None:
        """Lets the other end hang up first: closing on unread data could destroy our last words."""
        if self.gone.done():
            return
        with suppress(OSError):
            self._transport.write_eof()
        linger = LINGER_SECONDS if self._has_spoken else 0
        timer = asyncio.get_running_loop().call_later(linger, self._transport.abort)
        self.gone.add_done_callback(lambda _: timer.cancel())

    async def hang_up(self) -> None:
        self._link.close()
        await any_of(self.gone)


@asynccontextmanager
async def listening(pool: LinkPool, interface: str | None) -> AsyncIterator[int]:
    """Takes calls for as long as the block runs, on the port that it yields."""
    wires: set[TcpWire] = set()

    def answer(wire: TcpWire, source: str) -> Link:
        wires.add(wire)
        wire.gone.add_done_callback(lambda _: wires.discard(wire))
        return pool.answered(wire, source)

    sock = listen_on_first_free(PLAY_PORTS, interface)
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: TcpWire(answer), sock=sock, start_serving=False)
    try:
        await server.start_serving()
        yield sock.getsockname()[1]
    finally:
        loop.remove_reader(sock)
        for _ in range(3):  # the turns of the loop that an accepted socket takes to become a wire
            await asyncio.sleep(0)
        server.close()
        await asyncio.gather(*(wire.hang_up() for wire in wires))


async def connect(endpoints: Sequence[Endpoint], interface: str | None) -> socket.socket:
    """Starts attempt after attempt until one gets through, or every address has refused."""
    attempts: list[asyncio.Task[socket.socket]] = []
    winner = None
    try:
        async with AsyncExitStack() as stack:
            addresses = itertools.cycle(endpoints)
            while winner is None:
                attempt = running(_attempt(next(addresses), interface))
                attempts.append(await stack.enter_async_context(attempt))
                await any_of(*(a for a in attempts if not a.done()), seconds=STAGGER_SECONDS)
                winner = next(filter(_got_through, attempts), None)
                if len(attempts) >= len(endpoints) and all(a.done() for a in attempts):
                    winner = winner or attempts[0]
        attempts.remove(winner)
        return winner.result()
    finally:
        for spare in filter(_got_through, attempts):
            spare.result().close()


async def run_link(sock: socket.socket, pool: LinkPool) -> None:
    """Runs a link over a connected socket, until it closes."""
    _, wire = await asyncio.get_running_loop().create_connection(
        lambda: TcpWire(lambda wire, _: pool.dialled(wire)), sock=sock
    )
    try:
        await any_of(wire.gone)
    finally:
        await wire.hang_up()


async def _attempt(endpoint: Endpoint, interface: str | None) -> socket.socket:
    sock = open_socket(endpoint.family, socket.SOCK_STREAM, interface)
    try:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # saves 40 ms a round trip
        await asyncio.get_running_loop().sock_connect(sock, endpoint.address)
    except BaseException:
        sock.close()
        raise
    return sock


def _got_through(attempt: asyncio.Task[socket.socket]) -> bool:
    return attempt.done() and not attempt.cancelled() and attempt.exception() is None


def listen_on_first_free(ports: Sequence[int], interface: str | None) -> socket.socket:
    """On any port, if all of these are taken."""
    for port in ports:
        with suppress(OSError):
            return _listen(interface, port)
    return _listen(interface, 0)


def _listen(interface: str | None, port: int) -> socket.socket:
    if interface:
        endpoint = Endpoint.of(interface, port)
        return socket.create_server(endpoint.address, family=endpoint.family)
    if socket.has_dualstack_ipv6():
        return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server(("", port))
