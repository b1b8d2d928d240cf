"""Links over TCP."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import cast

from aiohappyeyeballs import start_connection

from game.net.options import PLAY_PORTS
from game.net.protocol.link import Link
from game.net.transport.interfaces import Endpoint, open_socket
from game.net.transport.pool import LinkPool
from game.net.transport.tasks import any_of, settle

STAGGER_SECONDS = 0.3  # TCP itself waits a whole second before it repeats a lost SYN
ATTEMPTS = 4  # at each address, which fill that second
LINGER_SECONDS = 0.5
MAX_UNSENT_BYTES = 4 << 20  # twice a host's longest burst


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
async def listening(pool: LinkPool, interface: str | None, wanted_port: int) -> AsyncIterator[int]:
    """Takes calls for as long as the block runs, on the port that it yields."""
    wires: set[TcpWire] = set()

    def answer(wire: TcpWire, source: str) -> Link:
        wires.add(wire)
        wire.gone.add_done_callback(lambda _: wires.discard(wire))
        return pool.answered(wire, source)

    sock = listen_on_first_free(wanted_port, PLAY_PORTS, interface)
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
    """Starts attempt after attempt, and returns the first that gets through."""
    return await start_connection(
        [(family, socket.SOCK_STREAM, 0, "", address) for family, address in endpoints] * ATTEMPTS,
        happy_eyeballs_delay=STAGGER_SECONDS,
        socket_factory=lambda to: open_socket(
            socket.AddressFamily(to[0]), socket.SOCK_STREAM, interface
        ),
    )


async def run_link(sock: socket.socket, pool: LinkPool) -> None:
    """Runs a link over a connected socket, until it closes."""
    _, wire = await asyncio.get_running_loop().create_connection(
        lambda: TcpWire(lambda wire, _: pool.dialled(wire)), sock=sock
    )
    try:
        await any_of(wire.gone)
    finally:
        await wire.hang_up()


def listen_on_first_free(wanted: int, usual: Sequence[int], interface: str | None) -> socket.socket:
    """`wanted` comes first, unless it is 0. If all of these are taken, any port will do."""
    for port in [wanted, *usual] if wanted else usual:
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
