"""Finding a host on the local network by its ID, and claiming an ID there, over UDP."""

import asyncio
import re
import secrets
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from game.net.options import Options
from game.net.rate_limits import IdRateLimit
from game.net.transport.interfaces import Endpoint, broadcast_addresses, is_loopback, open_socket
from game.net.transport.tasks import any_of, settle

ASK_SECONDS = 0.1
CLAIM_ASKS = 10
CLAIM_SECONDS = 0.5

# A question is longer than its answer, so a host is no use for amplifying a flood.
_QUESTION = re.compile(rb"ttt-infinite (seek|claim) ([0-9]{4}) ([0-9a-f]{16})")
_ANSWER = re.compile(rb"ttt-infinite here ([0-9]{4}) ([1-9][0-9]{0,4})")
_LONGEST_DATAGRAM = 64


def everyone(options: Options) -> list[Endpoint]:
    """Where to ask so that every network of this machine hears."""
    this_machine = options.interface or "127.0.0.1"  # macOS has no broadcast on loopback
    addresses = [*broadcast_addresses(options.interface), this_machine]
    return [Endpoint.of(address, options.search_port) for address in addresses]


def only(machine: Sequence[Endpoint], options: Options) -> list[Endpoint]:
    """Where to ask so that one machine hears. Of its hosts, only a broadcast reaches all."""
    asked = [endpoint.at_port(options.search_port) for endpoint in machine]
    for endpoint in machine:
        if is_loopback(endpoint.ip):
            asked += [Endpoint.of(a, options.search_port) for a in broadcast_addresses(endpoint.ip)]
    return asked


async def seek(game_id: str, asked: Sequence[Endpoint], interface: str | None) -> Endpoint:
    """Asks until a host answers, and returns where it takes calls."""
    with _asking("seek", game_id, secrets.token_hex(8), asked, interface) as (ask, answer):
        while not answer.done():
            ask()
            await any_of(answer, seconds=ASK_SECONDS)
        return answer.result()


class Responder:
    """Answers searches for a host's ID on the local network, and others' claims to it."""

    def __init__(self, play_port: int, id_limit: IdRateLimit, options: Options) -> None:
        self.answers_guests = False
        self._game_id: str | None = None
        self._play_port = play_port
        self._id_limit = id_limit
        self._options = options
        self._lot = secrets.token_hex(8)  # of two who claim at once, the lower lot wins
        self._contested: set[str] = set()

    @contextmanager
    def listening(self) -> Iterator[None]:
        """A socket that cannot be had is done without: joining by address needs none."""
        interface, port = self._options.interface, self._options.search_port
        with ExitStack() as stack:
            for address in [interface] if interface else ["0.0.0.0", "::"]:
                with suppress(OSError):
                    own = stack.enter_context(_shared_socket(Endpoint.of(address, port)))
                    stack.enter_context(_reading(own, partial(self._hear, own)))
                    # Outside Windows, a socket that is bound to one address hears no broadcasts.
                    for broadcast in broadcast_addresses(interface) if interface else []:
                        listener = stack.enter_context(_shared_socket(Endpoint.of(broadcast, port)))
                        stack.enter_context(_reading(listener, partial(self._hear, own)))
            yield

    async def claim(self, game_id: str) -> bool:
        """Takes the ID, unless someone has it or has the better claim."""
        self._contested.clear()
        asked, interface = everyone(self._options), self._options.interface
        with _asking("claim", game_id, self._lot, asked, interface) as (ask, answer):
            for _ in range(CLAIM_ASKS):
                ask()
                await any_of(answer, seconds=CLAIM_SECONDS / CLAIM_ASKS)
                if answer.done() or game_id in self._contested:
                    return False
        self._game_id = game_id
        return True

    def release(self) -> None:
        self._game_id, self.answers_guests = None, False

    def _hear(self, replies_from: socket.socket, datagram: bytes, sender: Endpoint) -> None:
        if not (question := _QUESTION.fullmatch(datagram)):
            return
        verb, game_id, lot = (part.decode() for part in question.groups())
        if self._game_id is None:
            if verb == "claim" and lot < self._lot:
                self._contested.add(game_id)
            return
        is_due = verb == "claim" or self.answers_guests
        if is_due and self._id_limit.allows(sender.ip, game_id) and game_id == self._game_id:
            _send(replies_from, f"ttt-infinite here {game_id} {self._play_port}", sender)


@contextmanager
def _asking(
    verb: str, game_id: str, lot: str, asked: Sequence[Endpoint], interface: str | None
) -> Iterator[tuple[Callable[[], None], asyncio.Future[Endpoint]]]:
    """Yields a function that puts the question once, and the first answer."""
    answer: asyncio.Future[Endpoint] = asyncio.get_running_loop().create_future()
    sockets: dict[socket.AddressFamily, socket.socket] = {}

    def hear(datagram: bytes, sender: Endpoint) -> None:
        found = _ANSWER.fullmatch(datagram)
        if found and found[1].decode() == game_id and int(found[2]) < 2**16:
            settle(answer, sender.at_port(int(found[2])))

    def ask() -> None:
        for endpoint in asked:
            if sock := sockets.get(endpoint.family):
                _send(sock, f"ttt-infinite {verb} {game_id} {lot}", endpoint)

    with ExitStack() as stack:
        for family in {endpoint.family for endpoint in asked}:
            with suppress(OSError):  # IPv6 may be switched off
                sock = stack.enter_context(open_socket(family, socket.SOCK_DGRAM, interface))
                stack.enter_context(_reading(sock, hear))
                sockets[family] = sock
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        yield ask, answer


@contextmanager
def _shared_socket(endpoint: Endpoint) -> Iterator[socket.socket]:
    """Several hosts on one machine listen on the same port."""
    with open_socket(endpoint.family, socket.SOCK_DGRAM, None) as sock:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if reuse_port := getattr(socket, "SO_REUSEPORT", None):
            sock.setsockopt(socket.SOL_SOCKET, reuse_port, 1)
        if endpoint.family == socket.AF_INET6:
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        sock.bind(endpoint.address)
        yield sock


@contextmanager
def _reading(sock: socket.socket, hear: Callable[[bytes, Endpoint], None]) -> Iterator[None]:
    def read() -> None:
        try:
            datagram, sender = sock.recvfrom(_LONGEST_DATAGRAM)
        except OSError:  # Windows reports oversized datagrams and closed ports here
            return
        hear(datagram, Endpoint(sock.family, sender))

    loop = asyncio.get_running_loop()
    loop.add_reader(sock, read)
    try:
        yield
    finally:
        loop.remove_reader(sock)


def _send(sock: socket.socket, text: str, to: Endpoint) -> None:
    with suppress(OSError):  # one interface that is down must not stop the others
        sock.sendto(text.encode(), to.address)
