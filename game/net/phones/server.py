"""The page's HTTP server.

    GET  /ID                  the page
    GET  /page/NAME           its style, scripts, sprites and font
    GET  /ID/events?token=T   what to show, as server-sent events
    POST /ID/say?token=T      an order or a ping, as JSON

A phone is known by a token that its page makes up, and that no other phone is ever sent.
No GET takes a seat, since cameras and chat apps fetch a link to preview it. Callers from the
internet get nothing, even if this machine has a public address.
"""

import asyncio
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import msgspec
from aiohttp import web

from game.assets import cyrillic_font_path, font_path, page_path, sprite_path
from game.i18n import _, speaking
from game.match.faces import Face
from game.net.options import key_of
from game.net.phones.limits import LimitedServer, request_buckets
from game.net.phones.page_language import (
    browser_language,
    needs_cyrillic,
    translate_page,
    translate_words,
)
from game.net.protocol.messages import Order, Ping, Visit
from game.net.rate_limits import IdRateLimit
from game.net.transport.interfaces import FOLLOW_SECONDS, is_nearby, own_networks
from game.net.transport.pool import LinkPool
from game.net.transport.tasks import in_thread

MAX_BODY_BYTES = 1024
MAX_STREAMS = 64
STREAMS_A_PHONE = 2  # a page's new stream can arrive before its old one is seen to be dead
MAX_UNSENT_EVENTS = 256
FAREWELL_SECONDS = 0.5

_SPRITES = ("x", "o", "hourglass", "icon", "cup", "tick", "star", "phone", "helper")
FILES = {
    **{path.name: path for path in page_path("").iterdir() if path.suffix in (".css", ".js")},
    **{f"{name}.svg": sprite_path(name) for name in _SPRITES},
    **{f"{face.value}.svg": sprite_path(f"faces/{face.value}") for face in Face},
    "font.ttf": font_path("SemiBold"),
}
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "ttf": "font/ttf"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "ttt-infinite",
}
_GAME_PATH = re.compile(r"/([0-9]{4})(?:/(events|say)?)?")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_TOKEN = re.compile("[0-9a-f]{32}")
_read_message = msgspec.json.Decoder(Order | Ping).decode


class _Streams:
    """The wire to one phone. Each of its open event streams carries every message."""

    def __init__(self, server: LimitedServer, pool: LinkPool, source: str) -> None:
        self.open: dict[web.RequestHandler, asyncio.Queue[bytes]] = {}  # oldest first
        self._server = server
        self.link = pool.answered(self, source)

    def write(self, data: bytes) -> None:
        events = b"".join(b"data: %s\n\n" % line for line in data.splitlines())
        for connection, unsent in self.open.items():
            unsent.put_nowait(events)
            if unsent.qsize() > MAX_UNSENT_EVENTS:
                self._server.drop(connection)

    def close(self) -> None:
        for connection in list(self.open):
            self.end(connection)

    def end(self, connection: web.RequestHandler) -> None:
        if unsent := self.open.pop(connection, None):
            unsent.put_nowait(b"")
            self._server.expect_request(connection)  # in case it has stopped reading
        if not self.open:
            self.link.close()


class Site:
    def __init__(
        self, game_id: str, id_limit: IdRateLimit, pool: LinkPool, is_member: Callable[[str], bool]
    ) -> None:
        """Raises `OSError` if one of the page's files is missing."""
        self._game_id = game_id
        self._id_limit = id_limit
        self._pool = pool
        self._is_member = is_member  # such a phone has limits of its own, and never makes room
        self._phones: dict[str, _Streams] = {}  # by key, oldest first
        self._page = page_path("index.html").read_text(encoding="utf-8")
        self._cyrillic_font = cyrillic_font_path(bold=True).read_bytes()
        self._files = {f"/page/{name}": path.read_bytes() for name, path in FILES.items()}
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine.partition('.')[0]}.local"}
        self._networks = own_networks()
        self._bucket_of = request_buckets()
        self._server = LimitedServer(self._handle)

    async def serve(self, sock: socket.socket) -> None:
        listener = await asyncio.get_running_loop().create_server(self._server, sock=sock)
        try:
            while True:
                await asyncio.sleep(FOLLOW_SECONDS)
                with suppress(OSError):  # the system may refuse while an adapter comes or goes
                    self._networks = await in_thread(own_networks)
        finally:
            listener.close()
            for streams in self._phones.values():
                streams.link.close()
            connections = self._server.connections
            self._server.pre_shutdown()
            await self._server.shutdown(FAREWELL_SECONDS)
            for connection in connections:
                self._server.drop(connection)
            await asyncio.sleep(0)  # a transport closes its socket on the loop's next turn

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            with speaking(_language(request)):
                return await self._route(request)
        finally:
            self._server.expect_request(request.protocol)

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        source, token = _plain(request.remote or ""), request.query.get("token", "")
        if not (source and is_nearby(source, self._networks)):
            return _refuse(403, _("Join the host's Wi-Fi, and try again."))
        key = key_of(token) if _TOKEN.fullmatch(token) else ""
        is_member = self._is_member(key)
        if not self._bucket_of(key if is_member else source).take():
            return _refuse(429, _("Too many requests. Wait a moment, and try again."))
        if not self._is_for_us(request):
            return _refuse(403, _("Use the address on the host's screen."))
        path, is_read = request.rel_url.raw_path, request.method in ("GET", "HEAD")
        if is_read and path in self._files:
            return self._file(path)
        if not (asked := _GAME_PATH.fullmatch(path)):
            return self._not_found()
        if not (is_member or self._id_limit.allows(source, asked[1])):
            return _refuse(
                429, _("Too many IDs were tried from here. Wait a minute and try again.")
            )
        if asked[1] != self._game_id:
            return self._not_found()
        if is_read and not asked[2]:
            return _answer(translate_page(self._page).encode(), "text/html")
        if (request.method, asked[2]) not in (("GET", "events"), ("POST", "say")):
            return _refuse(405, "That method is not used here.")
        if not key:
            return _refuse(400, "A token is 32 hexadecimal digits.")
        return await (self._stream(request, key, source) if is_read else self._hear(request, key))

    def _file(self, path: str) -> web.Response:
        body, content_type = self._files[path], _TYPES[path.rpartition(".")[2]]
        if path == "/page/words.js":
            body = translate_words(body.decode()).encode()
        elif path == "/page/font.ttf" and needs_cyrillic():
            response = _answer(self._cyrillic_font, content_type)
            response.enable_compression()  # or it alone would be 200 KB
            return response
        return _answer(body, content_type)

    def _not_found(self) -> web.Response:
        """The page itself, which then finds that there is no game here, and says what to do."""
        response = _answer(translate_page(self._page).encode(), "text/html")
        response.set_status(404)
        response.force_close()
        return response

    def _is_for_us(self, request: web.BaseRequest) -> bool:
        """A name that an outsider controls can be pointed at us, so only our own will do."""
        host = request.headers.get("Host", "").lower()
        named = _HOST.fullmatch(host)
        if not named or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return False
        own = _plain(request.get_extra_info("sockname", ("",))[0]).partition("%")[0]
        with suppress(ValueError):
            return ip_address(named[1] or named[2]) == ip_address(own)
        return named[2] in self._names

    async def _hear(self, request: web.BaseRequest, key: str) -> web.Response:
        if request.content_type != "application/json":
            return _refuse(415, "A message is JSON.")
        if request.content_length is None or request.content_length > MAX_BODY_BYTES:
            return _refuse(413, f"A message states its length, of at most {MAX_BODY_BYTES} bytes.")
        try:
            message = _read_message(await request.read())
        except (ValueError, RecursionError) as error:
            return _refuse(400, f"That is not a message: {error}")
        if not (streams := self._streams_of(key)):
            return _refuse(409, "Open the event stream first.")
        streams.link.receive(message)
        return web.Response(status=204, headers=_HEADERS)

    async def _stream(self, request: web.BaseRequest, key: str, source: str) -> web.StreamResponse:
        streams = self._streams_of(key) or _Streams(self._server, self._pool, source)
        if not streams.link.is_open:
            return _refuse(503, "The game is busy.")
        self._server.keep(request.protocol)
        unsent = streams.open[request.protocol] = asyncio.Queue()
        streams.link.receive(Visit(key, _language(request)))
        self._admit(key, streams)
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        response.force_close()
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                while data := await unsent.get():
                    await response.write(data)
        finally:
            streams.end(request.protocol)
        return response

    def _streams_of(self, key: str) -> _Streams | None:
        streams = self._phones.get(key)
        return streams if streams and streams.open else None

    def _admit(self, key: str, streams: _Streams) -> None:
        phones = self._phones = {k: s for k, s in self._phones.items() if s.open} | {key: streams}
        if len(streams.open) > STREAMS_A_PHONE:
            streams.end(next(iter(streams.open)))
        elif sum(len(each.open) for each in phones.values()) > MAX_STREAMS:
            strangers = (each for k, each in phones.items() if not self._is_member(k))
            next(strangers, streams).link.close()


def _language(request: web.BaseRequest) -> str | None:
    return browser_language(request.headers.get("Accept-Language", ""))


def _plain(ip: str) -> str:
    """A listener on both IP versions sees IPv4 addresses in disguise."""
    return ip.removeprefix("::ffff:")


def _answer(body: bytes, content_type: str) -> web.Response:
    return web.Response(body=body, content_type=content_type, headers=_HEADERS)


def _refuse(status: int, why: str) -> web.Response:
    response = web.Response(status=status, text=why, headers=_HEADERS)
    response.force_close()
    return response
