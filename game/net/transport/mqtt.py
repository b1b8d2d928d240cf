"""One connection to an MQTT broker: paho on our event loop, and its failures in plain words."""

from __future__ import annotations

import asyncio
import secrets
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import certifi
from paho.mqtt.client import Client, MQTTMessage, MQTTv5, WebsocketConnectionError
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from game.i18n import N_
from game.net.address import Broker
from game.net.transport import tcp
from game.net.transport.interfaces import OutOfReach, resolve
from game.net.transport.tasks import any_of, in_thread, settle, within

T = TypeVar("T")

TIMEOUT_SECONDS = 10.0
KEEPALIVE_SECONDS = 5
GOODBYE_SECONDS = 1.0
MAX_PACKET_BYTES = 16_384  # the broker keeps anything larger from us
_SERVICE_SECONDS = 0.25
_LOGIN_REFUSALS = (134, 135)  # MQTT 5's "bad user name or password" and "not authorized"


class BrokerError(Exception):
    """The message is for the player. It names the server, and never the login."""


class Connection:
    """Open for the length of an `async with`. It never reconnects: make another.

    If it dies, the broker publishes `will`, which nobody else knows, on `will_topic`.
    """

    def __init__(
        self,
        broker: Broker,
        interface: str | None,
        will_topic: str,
        hear: Callable[[str, bytes], None],
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self.will = b"gone " + secrets.token_hex(16).encode()
        self.lost: asyncio.Future[None] = self._loop.create_future()
        self._broker = broker
        self._interface = interface
        self._will_topic = will_topic
        self._hear = hear
        self._is_dialled = False  # until then, the client belongs to another thread
        self._accepted: asyncio.Future[ReasonCode] = self._loop.create_future()
        self._acks: dict[int | None, asyncio.Future[list[ReasonCode]]] = {}
        self._client = Client(
            CallbackAPIVersion.VERSION2,
            client_id="ttt" + secrets.token_hex(10),  # whoever knew it could take our place
            protocol=MQTTv5,
            transport="websockets" if broker.scheme == "wss" else "tcp",
            reconnect_on_failure=False,
        )

    async def __aenter__(self) -> Connection:
        try:
            await within(TIMEOUT_SECONDS, self._open())
        except BaseException as error:
            if self._is_dialled:
                self._close()
            if isinstance(error, OSError | ValueError):
                raise BrokerError(_explain(error, self._broker)) from None
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._hear = lambda topic, payload: None
        try:
            if self._client.is_connected():
                # Once this is acknowledged, the broker has had our last words too.
                acked = self._ack(self._client.unsubscribe(self._will_topic)[1])
                await any_of(acked, self.lost, seconds=GOODBYE_SECONDS)
        finally:
            self._close()

    def publish(self, topic: str, payload: bytes) -> None:
        """At most once, and never retained."""
        self._client.publish(topic, payload)
        self._write_when_possible()

    async def subscribe(self, topic: str) -> None:
        reasons = await self.reply(self._ack(self._client.subscribe(topic)[1]))
        if any(reason.is_failure for reason in reasons):
            raise BrokerError(
                N_("{server} does not allow the game's topics.", server=self._broker.host)
            )

    def unsubscribe(self, topic: str) -> None:
        self._client.unsubscribe(topic)

    async def reply(self, expected: asyncio.Future[T]) -> T:
        """Waits for something that a working broker sends at once."""
        await self.wait(expected, seconds=TIMEOUT_SECONDS)
        if not expected.done():
            raise BrokerError(_explain(TimeoutError(), self._broker))
        return expected.result()

    async def wait(self, *futures: asyncio.Future[Any], seconds: float | None = None) -> None:
        """Like `any_of`, but raises `BrokerError` if the connection is lost first."""
        await any_of(*futures, self.lost, seconds=seconds)
        if self.lost.done() and not any(future.done() for future in futures):
            raise BrokerError(_explain(EOFError(), self._broker))

    async def _open(self) -> None:
        endpoints = await resolve(self._broker.host, self._broker.port, self._interface)
        source = self._interface or ""
        if len({endpoint.family for endpoint in endpoints}) > 1:
            # paho would wait out a dead IPv6 address before it tried IPv4, so we choose for it.
            with await tcp.connect(endpoints, None) as probe:
                source = "::" if probe.family == socket.AF_INET6 else "0.0.0.0"
        await in_thread(lambda: self._dial(source), if_abandoned=self._client.disconnect)
        self._is_dialled = True
        self._watch()
        reason = await self.reply(self._accepted)
        server = self._broker.host
        if reason.value in _LOGIN_REFUSALS:
            raise BrokerError(
                N_("{server} refused the login. Check it in Settings or --broker.", server=server)
            )
        if reason.is_failure:
            raise BrokerError(
                N_("{server} turned the game away: {reason}.", server=server, reason=reason)
            )
        self._service()  # not sooner: paho would give a slow broker only `KEEPALIVE_SECONDS`

    def _dial(self, source: str) -> None:
        """The one part of paho that blocks: the TCP, TLS and HTTP handshakes."""
        client, broker = self._client, self._broker
        client.connect_timeout = TIMEOUT_SECONDS + 1  # ours comes first
        client.will_set(self._will_topic, self.will)
        if broker.user:
            client.username_pw_set(broker.user, broker.password)
        if broker.scheme != "mqtt":
            context = ssl.create_default_context()
            context.load_verify_locations(certifi.where())  # a macOS Python may have no roots
            client.tls_set_context(context)
        if broker.path:
            client.ws_set_options(broker.path)
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = MAX_PACKET_BYTES
        client.connect(broker.host, broker.port, KEEPALIVE_SECONDS, source, properties=limits)

    def _watch(self) -> None:
        client = self._client
        if (stream := client.socket()) is None:
            raise ConnectionResetError
        descriptor = stream.fileno()
        with socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM) as plain:
            plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # saves 40 ms a round trip
        client.on_connect = lambda _c, _u, _f, reason, _p: settle(self._accepted, reason)
        client.on_subscribe = client.on_unsubscribe = self._on_ack
        client.on_message = self._on_message
        client.on_socket_close = lambda *_: self._on_close(descriptor)
        self._loop.add_reader(descriptor, self._read)

    def _read(self) -> None:
        try:
            self._client.loop_read()
        except Exception:  # what paho raises on a malformed packet varies with its version
            self._close()
        # TLS may have decrypted more than one packet, and the socket shows no sign of the rest.
        if getattr(self._client.socket(), "pending", int)():
            self._loop.call_soon(self._read)

    def _write_when_possible(self) -> None:
        """paho writes at once, but keeps what does not fit into the socket."""
        if self._client.want_write() and (stream := self._client.socket()):
            self._loop.add_writer(stream.fileno(), self._write, stream.fileno())

    def _write(self, descriptor: int) -> None:
        self._loop.remove_writer(descriptor)
        self._client.loop_write()
        self._write_when_possible()

    def _service(self) -> None:
        if not self.lost.done():
            self._client.loop_write()
            self._client.loop_misc()
            self._loop.call_later(_SERVICE_SECONDS, self._service)

    def _ack(self, packet: int | None) -> asyncio.Future[list[ReasonCode]]:
        self._acks[packet] = self._loop.create_future()
        return self._acks[packet]

    def _on_ack(
        self, _c: Client, _u: object, packet: int, reasons: list[ReasonCode], _p: object
    ) -> None:
        if waiting := self._acks.pop(packet, None):
            settle(waiting, reasons)

    def _on_message(self, _c: Client, _u: object, message: MQTTMessage) -> None:
        if not message.retain:  # the game retains nothing, so that is someone else's
            # Inside a callback, paho would hold back whatever we publish in reply.
            topic, payload = message.topic, bytes(message.payload)
            self._loop.call_soon(lambda: self._hear(topic, payload))

    def _on_close(self, descriptor: int) -> None:
        self._loop.remove_reader(descriptor)
        self._loop.remove_writer(descriptor)
        settle(self.lost, None)

    def _close(self) -> None:
        self._client.disconnect()
        if stream := self._client.socket():  # too clogged to take even that
            self._on_close(stream.fileno())
            self._client.on_socket_close = None
            with suppress(OSError):
                stream.close()


def _explain(error: Exception, broker: Broker) -> str:
    name = broker.host
    match error:
        case OutOfReach():
            return str(error)
        case socket.gaierror():
            return N_(
                "The name {server} is unknown. Check its spelling and your internet connection.",
                server=name,
            )
        case ssl.SSLCertVerificationError():
            return N_(
                "The certificate of {server} cannot be trusted. Check its name and your clock.",
                server=name,
            )
        case EOFError():
            return N_(
                "The connection to {server} was lost. If this lasts, check its address.",
                server=name,
            )
        case TimeoutError():
            return N_(
                "{server} did not answer in time. Check your internet connection.", server=name
            )
        case ConnectionRefusedError():
            return N_(
                "{server} refused the connection. Check the port, and that the server is running.",
                server=name,
            )
        case ssl.SSLError() | WebsocketConnectionError() | ConnectionResetError():
            return N_(
                "{server} does not speak {scheme}:// on port {port}. Check the address.",
                server=name,
                scheme=broker.scheme,
                port=broker.port,
            )
    return N_("{server} cannot be reached. Check your internet connection.", server=name)
