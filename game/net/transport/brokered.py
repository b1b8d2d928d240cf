"""Meeting at a broker: claiming and finding an ID there, and sealed links through it.

    ttt-infinite/game/ID                  claim KEY, taken KEY, seek, here KEY, gone SECRET
    ttt-infinite/link/HOST/GUEST/up       the knock, then the guest's frames
    ttt-infinite/link/HOST/GUEST/down     the answer, then the host's frames

Anyone can say anything on the first topic, so links depend on the players' keys alone.
"""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Callable

from game.i18n import N_
from game.net.address import Broker
from game.net.protocol.link import Link, Wire
from game.net.protocol.notices import BrokerStatus
from game.net.transport.mqtt import BrokerError, Connection
from game.net.transport.pool import LinkPool
from game.net.transport.sealing import Channel, Keys, will_digest
from game.net.transport.tasks import settle

CLAIM_SECONDS = 1.8
RECLAIM_SECONDS = 10.0
ASK_SECONDS = 0.5
KNOCKS = 4  # then the answer counts as lost, and a new key is drawn
RETRY_SECONDS = (0.25, 5.0)  # before reconnecting: at first, and at most

_ANNOUNCEMENT = re.compile(rb"(claim|taken|here) ([0-9a-f]{64})")


class SealedWire:
    def __init__(
        self, channel: Channel, publish: Callable[[bytes], None], make_link: Callable[[Wire], Link]
    ) -> None:
        self.gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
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


class _BrokerClient(ABC):
    """Stays connected to the broker, through restarts and cuts."""

    def __init__(self, broker: Broker, interface: str | None, game_id: str, pool: LinkPool) -> None:
        self.status = BrokerStatus(ready=False)
        self._broker = broker
        self._interface = interface
        self._game_id = game_id
        self._pool = pool
        self._lobby = f"ttt-infinite/game/{game_id}"
        self._wires: dict[str, SealedWire] = {}  # by the topic that each hears
        self._loop = asyncio.get_running_loop()

    async def stay_connected(self) -> None:
        first_pause, longest_pause = RETRY_SECONDS
        pause = first_pause
        while True:
            try:
                await self._connect_once()
            except BrokerError as error:
                pause = first_pause if self.status.ready else min(2 * pause, longest_pause)
                self._report(BrokerStatus(ready=False, problem=str(error)))
            await asyncio.sleep(pause)

    async def _connect_once(self) -> None:
        self._connection = Connection(self._broker, self._interface, self._lobby, self._hear)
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
        if status != self.status:
            self.status = status
            self._pool.notices.append(status)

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


class BrokerHost(_BrokerClient):
    """Claims the ID anew on every connection. A seated guest can come back even if that fails."""

    def __init__(self, broker: Broker, interface: str | None, game_id: str, pool: LinkPool) -> None:
        super().__init__(broker, interface, game_id, pool)
        # False if the first try finds the ID taken. True if it does not, or finds no broker.
        self.may_host: asyncio.Future[bool] = self._loop.create_future()
        self._keys = Keys()
        self._new_claim()

    def _new_claim(self) -> None:
        self._echoed: asyncio.Future[None] = self._loop.create_future()
        self._beaten: asyncio.Future[None] = self._loop.create_future()

    async def _work(self) -> None:
        connection = self._connection
        self._new_claim()
        await connection.subscribe(_topic(self._keys.public, "+", "up"))
        await connection.subscribe(self._lobby)
        while not await self._claim():
            settle(self.may_host, False)
            problem = N_(
                "Another game has the ID {game_id} on {server}.",
                game_id=self._game_id,
                server=self._broker.label,
            )
            if self.may_host.result():
                self._report(BrokerStatus(ready=False, problem=problem))
            await connection.wait(seconds=RECLAIM_SECONDS)
        self._report(BrokerStatus(ready=True))
        await connection.wait()

    async def _claim(self) -> bool:
        """The broker puts all claims in one order, and the first of them wins."""
        self._new_claim()
        self._say(f"claim {self._keys.public}")
        await self._connection.reply(self._echoed)
        await self._connection.wait(self._beaten, seconds=CLAIM_SECONDS)
        return not self._beaten.done()

    def _report(self, status: BrokerStatus) -> None:
        super()._report(status)
        settle(self.may_host, True)

    def _hear_lobby(self, verb: str, key: str) -> None:
        own_key = self._keys.public
        if verb == "seek":
            if self.status.ready:
                self._say(f"here {own_key}")
        elif key == own_key:
            if verb == "claim":
                settle(self._echoed, None)
        elif verb == "claim" and self._echoed.done():
            if not self._beaten.done():
                self._say(f"taken {own_key}")
        elif not self.status.ready:
            settle(self._beaten, None)

    def _hear_handshake(self, topic: str, payload: bytes) -> None:
        guest = topic.split("/")[-2]
        if accepted := self._keys.answer(guest, payload, self._connection.will):
            answer, channel = accepted
            down = _topic(self._keys.public, guest, "down")
            self._connection.publish(down, answer)
            self._open_wire(topic, down, channel, lambda wire: self._pool.answered(wire, None))


class BrokerGuest(_BrokerClient):
    """Finds the host's key once, and after `proceed` keeps a link to that key and no other."""

    def __init__(self, broker: Broker, interface: str | None, game_id: str, pool: LinkPool) -> None:
        super().__init__(broker, interface, game_id, pool)
        self.found: asyncio.Future[str] = self._loop.create_future()
        self.linked: asyncio.Future[None] = self._loop.create_future()
        self._chosen: asyncio.Future[None] = self._loop.create_future()
        self._keys = Keys()
        self._answer: asyncio.Future[Channel] = self._loop.create_future()

    def proceed(self) -> None:
        settle(self._chosen, None)

    async def _work(self) -> None:
        connection = self._connection
        await connection.subscribe(self._lobby)
        self._report(BrokerStatus(ready=True))
        while not self.found.done():
            self._say("seek")
            await connection.wait(self.found, seconds=ASK_SECONDS)
        await connection.wait(self._chosen)
        while True:
            await self._call(self.found.result())
            await connection.wait(seconds=RETRY_SECONDS[0])

    async def _call(self, host: str) -> None:
        """Runs one link, until it closes."""
        connection = self._connection
        self._keys, self._answer = Keys(), self._loop.create_future()
        up, down = (_topic(host, self._keys.public, way) for way in ("up", "down"))
        knock = self._keys.knock(host, connection.will)
        if knock is None:
            return
        await connection.subscribe(down)
        for _ in range(KNOCKS):
            connection.publish(up, knock)
            await connection.wait(self._answer, seconds=ASK_SECONDS)
            if self._answer.done():
                wire = self._open_wire(down, up, self._answer.result(), self._pool.dialled)
                settle(self.linked, None)
                await connection.wait(wire.gone)
                break
        connection.unsubscribe(down)

    def _hear_lobby(self, verb: str, key: str) -> None:
        if verb == "here":
            settle(self.found, key)

    def _hear_handshake(self, topic: str, payload: bytes) -> None:
        if self.found.done() and (channel := self._keys.accept(self.found.result(), payload)):
            settle(self._answer, channel)


def _topic(host: str, guest: str, direction: str) -> str:
    return f"ttt-infinite/link/{host}/{guest}/{direction}"
