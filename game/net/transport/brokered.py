"""Meeting at brokers: claiming and finding an ID there, and sealed links through them.

docs/protocol.md has the topics. Anyone can say anything on a game's, so links depend on the
players' keys alone. A player stays connected to all of their brokers.
"""

from __future__ import annotations

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from game.i18n import N_
from game.net.address import PUBLIC_BROKERS, Broker
from game.net.events import BrokerStatus
from game.net.options import Options
from game.net.protocol.link import Link, Wire
from game.net.transport.mqtt import BrokerError, Connection
from game.net.transport.pool import LinkPool
from game.net.transport.sealing import Channel, Keys, will_digest
from game.net.transport.tasks import settle

CLAIM_SECONDS = 1.8
RECLAIM_SECONDS = 10.0
ASK_SECONDS = 0.5
KNOCKS = 10  # then the answer counts as lost, and a new key is drawn
RETRY_SECONDS = (0.25, 5.0)  # before reconnecting: at first, and at most

_ANNOUNCEMENT = re.compile(rb"(claim|taken|here) ([0-9a-f]{64})")
# The player did not type these servers' addresses, so there is nothing in them to check.
_PUBLIC_OUTAGE = N_(
    "Either you are offline, your clock is wrong, or the public servers are down. "
    "You can all set another server in Settings."
)


class SealedWire:
    def __init__(
        self, channel: Channel, publish: Callable[[bytes], None], make_link: Callable[[Wire], Link]
    ) -> None:
        self.gone: asyncio.Future[None] = asyncio.Future()
        self.channel = channel
        self._publish = publish
        self.link = make_link(self)

    def write(self, data: bytes) -> None:
        self._publish(self.channel.seal(data))

    def close(self) -> None:
        self.write(b"")  # an empty frame ends the link
        settle(self.gone, None)

    def take(self, frame: bytes) -> None:
        data = self.channel.unseal(frame)
        if data:
            self.link.feed(data)
        elif data is not None:
            self.link.close()


class _Player:
    """What a host's or a guest's connections to all their brokers share."""

    def __init__(self, options: Options, game_id: str, pool: LinkPool) -> None:
        self.interface = options.interface
        self.game_id = game_id
        self.pool = pool
        self.uses_public_brokers = options.brokers == PUBLIC_BROKERS
        self.status = BrokerStatus(ready=False)
        self._clients: Sequence[_Client] = ()

    async def stay_connected(self) -> None:
        await asyncio.gather(*(client.stay_connected() for client in self._clients))

    def update_status(self) -> None:
        statuses = [client.status for client in self._clients]
        status = BrokerStatus(ready=any(each.ready for each in statuses))
        if all(each.problem for each in statuses):
            particular = (each for each in statuses if each.problem is not _PUBLIC_OUTAGE)
            status = next(particular, statuses[0])
        if status != self.status:
            self.status = status
            self.pool.notices.append(status)


class BrokerHost(_Player):
    def __init__(self, options: Options, game_id: str, pool: LinkPool, secret: bytes) -> None:
        super().__init__(options, game_id, pool)
        self.keys = Keys(secret)
        # False if a broker says that the ID is taken, before any is ready or all have failed.
        self.may_host: asyncio.Future[bool] = asyncio.Future()
        self._clients = [_HostClient(broker, self) for broker in options.brokers]

    def update_status(self) -> None:
        super().update_status()
        if self.status.ready or self.status.problem:
            settle(self.may_host, True)


class BrokerGuest(_Player):
    """Finds the host's key once, and after `proceed` keeps one link to that key and no other."""

    def __init__(self, options: Options, game_id: str, pool: LinkPool) -> None:
        super().__init__(options, game_id, pool)
        self.found: asyncio.Future[str] = asyncio.Future()
        self.linked: asyncio.Future[None] = asyncio.Future()
        self.needs_link: asyncio.Future[None] = asyncio.Future()  # replaced with each link
        self._clients = [_GuestClient(broker, self) for broker in options.brokers]

    def proceed(self) -> None:
        settle(self.needs_link, None)


class _Client(ABC):
    """Stays connected to one broker, through restarts and cuts."""

    def __init__(self, broker: Broker, player: _Player) -> None:
        self.status = BrokerStatus(ready=False)
        self._broker = broker
        self._player = player
        self._lobby = f"ttt-infinite/game/{player.game_id}"
        self._wires: dict[str, SealedWire] = {}  # by the topic that each hears

    async def stay_connected(self) -> None:
        first_pause, longest_pause = RETRY_SECONDS
        pause = first_pause
        while True:
            try:
                await self._connect_once()
            except BrokerError as error:
                pause = first_pause if self.status.ready else min(2 * pause, longest_pause)
                problem = _PUBLIC_OUTAGE if self._player.uses_public_brokers else str(error)
                self._report(BrokerStatus(ready=False, problem=problem))
            await asyncio.sleep(pause)

    async def _connect_once(self) -> None:
        self._connection = Connection(self._broker, self._player.interface, self._lobby, self._hear)
        async with self._connection:
            try:
                await self._work()
            finally:
                for wire in list(self._wires.values()):
                    wire.link.close()

    @abstractmethod
    async def _work(self) -> None:
        """Uses one connection, until `BrokerError`."""

    @abstractmethod
    def _hear_lobby(self, verb: str, key: str) -> None: ...

    @abstractmethod
    def _hear_handshake(self, topic: str, payload: bytes) -> None: ...

    def _report(self, status: BrokerStatus) -> None:
        self.status = status
        self._player.update_status()

    def _say(self, text: str) -> None:
        self._connection.publish(self._lobby, text.encode())

    def _hear(self, topic: str, payload: bytes) -> None:
        if wire := self._wires.get(topic):
            wire.take(payload)
        elif topic != self._lobby:
            self._hear_handshake(topic, payload)
        elif payload == b"seek":
            self._hear_lobby("seek", "")
        elif said := _ANNOUNCEMENT.fullmatch(payload):
            self._hear_lobby(said[1].decode(), said[2].decode())
        else:
            digest = will_digest(payload)
            for wire in [w for w in self._wires.values() if w.channel.their_will == digest]:
                wire.link.close()

    def _open_wire(
        self, hears: str, speaks: str, channel: Channel, make_link: Callable[[Wire], Link]
    ) -> SealedWire:
        connection = self._connection
        wire = SealedWire(channel, lambda frame: connection.publish(speaks, frame), make_link)
        self._wires[hears] = wire
        wire.gone.add_done_callback(lambda _: self._wires.pop(hears))
        return wire


class _HostClient(_Client):
    """Claims the ID anew on every connection. A seated guest can come back even if that fails."""

    _player: BrokerHost

    def _new_claim(self) -> None:
        self._echoed: asyncio.Future[None] = asyncio.Future()
        self._beaten: asyncio.Future[None] = asyncio.Future()

    async def _work(self) -> None:
        connection, host = self._connection, self._player
        self._new_claim()
        await connection.subscribe(_topic(host.keys.public, "+", "up"))
        await connection.subscribe(self._lobby)
        while not await self._claim():
            settle(host.may_host, False)
            problem = N_(
                "Another game has the ID {game_id} on {server}.",
                game_id=host.game_id,
                server=self._broker.host,
            )
            if host.may_host.result():
                self._report(BrokerStatus(ready=False, problem=problem))
            await connection.wait(seconds=RECLAIM_SECONDS)
        self._report(BrokerStatus(ready=True))
        await connection.wait()

    async def _claim(self) -> bool:
        """Of two claims at once, the lower key wins: two brokers may differ on which came first."""
        self._new_claim()
        self._say(f"claim {self._player.keys.public}")
        await self._connection.reply(self._echoed)
        await self._connection.wait(self._beaten, seconds=CLAIM_SECONDS)
        return not self._beaten.done()

    def _hear_lobby(self, verb: str, key: str) -> None:
        own_key = self._player.keys.public
        if verb == "seek":
            if self.status.ready:
                self._say(f"here {own_key}")
        elif key == own_key:
            if verb == "claim":
                settle(self._echoed, None)
        elif verb == "claim" and (self.status.ready or own_key < key):
            if not self._beaten.done():
                self._say(f"taken {own_key}")
        elif not self.status.ready:
            settle(self._beaten, None)

    def _hear_handshake(self, topic: str, payload: bytes) -> None:
        guest, host = topic.split("/")[-2], self._player
        if accepted := host.keys.answer(guest, payload, self._connection.will):
            answer, channel = accepted
            down = _topic(host.keys.public, guest, "down")
            self._connection.publish(down, answer)
            self._open_wire(topic, down, channel, lambda wire: host.pool.answered(wire, None))


class _GuestClient(_Client):
    """Knocks whenever the guest has no link. The first broker to bring an answer carries it."""

    _player: BrokerGuest
    _keys: Keys | None = None  # those of the latest call

    async def _work(self) -> None:
        connection, guest = self._connection, self._player
        await connection.subscribe(self._lobby)
        self._report(BrokerStatus(ready=True))
        while not guest.found.done():
            self._say("seek")
            await connection.wait(guest.found, seconds=ASK_SECONDS)
        await connection.wait(guest.needs_link)
        while True:
            await self._call(guest.found.result())
            await connection.wait(guest.needs_link)
            await connection.wait(seconds=RETRY_SECONDS[0])

    async def _call(self, host: str) -> None:
        """Runs one link until it closes, unless another broker is quicker or nobody answers."""
        connection, guest = self._connection, self._player
        self._keys = Keys()
        self._answer: asyncio.Future[Channel] = asyncio.Future()
        up, down = (_topic(host, self._keys.public, way) for way in ("up", "down"))
        knock = self._keys.knock(host, connection.will)
        if knock is None:
            return
        await connection.subscribe(down)
        for _ in range(KNOCKS):
            connection.publish(up, knock)
            await connection.wait(self._answer, seconds=ASK_SECONDS)
            if not guest.needs_link.done():
                break
            if self._answer.done():
                wire = self._open_wire(down, up, self._answer.result(), guest.pool.dialled)
                guest.needs_link = wire.gone
                settle(guest.linked, None)
                await connection.wait(wire.gone)
                break
        connection.unsubscribe(down)

    def _hear_lobby(self, verb: str, key: str) -> None:
        if verb == "here":
            settle(self._player.found, key)

    def _hear_handshake(self, topic: str, payload: bytes) -> None:
        if self._keys and (channel := self._keys.accept(self._player.found.result(), payload)):
            settle(self._answer, channel)


def _topic(host: str, guest: str, direction: str) -> str:
    return f"ttt-infinite/link/{host}/{guest}/{direction}"
