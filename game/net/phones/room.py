"""The phones that have the page open, as the game's own thread sees them.

Each frame, the owner acts on what `poll` brings, and then says with `show` what each phone sees.
A phone is known by a token that its page makes up, and that no other phone is ever sent.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from game.i18n import N_, screen_language, speaking
from game.match.party.state import Step
from game.match.tips import Tips
from game.net.address import write_address
from game.net.events import Failed
from game.net.options import key_of
from game.net.phones.pages import PhonePage
from game.net.phones.traffic import (
    Listening,
    Message,
    Pong,
    Presence,
    Report,
    Said,
    Seen,
    Streams,
    event,
)
from game.net.protocol.link import SILENCE_SECONDS
from game.net.rate_limits import IdRateLimit
from game.net.transport.worker import GOODBYE_SECONDS, Worker

REPORTS_A_POLL = 100
ADVICE = N_(
    "A phone can't connect? It must be on the same Wi-Fi, and your firewall must allow this app."
)


class Phone:
    def __init__(self, token: str, post: list[tuple[str, bytes | None]]) -> None:
        self.token = token
        self.key = key_of(token)
        self.is_member = False  # set by the room's owner. Others are forgotten when they go.
        self.is_present = False
        self.heard_at = 0.0
        self.has_seen: Step | None = None  # on its present stream
        self.page: PhonePage | None = None  # the last that its present stream was sent
        self.own_language: str | None = None  # its browser's, if the game has it
        self.page_language = self.language  # that of `page`
        self.last_message = ""  # its id
        self.tips = Tips()
        self._post = post

    @property
    def language(self) -> str:
        return self.own_language or screen_language()

    @property
    def needs_page(self) -> bool:
        return self.is_present and (self.page is None or self.page_language != self.language)

    def tell(self, text: str, cell: int | None = None) -> None:
        """Says why something was refused, and shakes the cell. Empty text is not sent."""
        if text:
            self.send("remark", {"text": text, "cell": cell})

    def send(self, name: str, data: object) -> None:
        with speaking(self.language):
            self._post.append((self.token, event(name, data)))


class Room:
    """It takes a port at once, and serves the page from `open` until `close`."""

    def __init__(self, interface: str | None, id_limit: IdRateLimit, port: int = 0) -> None:
        """It takes that `port` if it can, for phones that have played at it before."""
        self.port = 0  # until it has one
        self.problem: str | None = None  # why there is no page
        self._addresses: list[str] = []
        self._phones: dict[str, Phone] = {}  # by key
        self._post: list[tuple[str, bytes | None]] = []
        self._acks: list[tuple[str, bytes | None]] = []
        self._pongs = 0  # how many of the reports that wait are known to be only that
        self._now = 0.0  # it stands still while the game does, as in a sleep
        self._game_id: Future[str] = Future()
        self._game_id.set_running_or_notify_cancel()
        self._streams = Streams()

        async def job(reports: deque[Report | Failed]) -> None:
            from game.net.phones.listening import serve  # loads on the network's thread

            await serve(interface, port, self._game_id, id_limit, self._streams, reports)

        self._worker = Worker(job)

    @property
    def is_starting(self) -> bool:
        """Whether it is still unknown if there will be a page, and where."""
        return not (self.port or self.problem)

    @property
    def urls(self) -> list[str]:
        """The likeliest to work first. There are none while the machine has no network."""
        return [self._url(address) for address in self._addresses] if self._is_open else []

    @property
    def url(self) -> str | None:
        return next(iter(self.urls), None)

    @property
    def announced_url(self) -> str | None:
        """For the `hosting` event. With no network, a script can still use the loopback."""
        return (self.url or self._url("127.0.0.1")) if self._is_open else None

    @property
    def why_no_code(self) -> str:
        if self._is_open and not self._addresses:
            return N_(
                "This computer is not on a network. Connect it to the Wi-Fi, and a code appears."
            )
        return self.problem or ""

    @property
    def has_mail(self) -> bool:
        """Whether a poll would bring more than signs of life. An idle loop asks at every step."""
        reports = self._worker.notices
        while self._pongs < len(reports):
            report = reports[self._pongs]
            if not (isinstance(report, Said) and isinstance(report.message, Pong)):
                return True
            self._pongs += 1
        return False

    @property
    def is_behind(self) -> bool:
        """Whether a phone waits for `show`, even though nothing that it sees has changed."""
        is_waiting = any(phone.needs_page for phone in self.phones)
        return is_waiting or bool(self._post or self._acks)

    @property
    def phones(self) -> list[Phone]:
        return list(self._phones.values())

    def phone(self, key: str) -> Phone:
        return self._phones[key]

    def quiet_for(self, phone: Phone) -> float:
        return self._now - phone.heard_at

    def next_address(self) -> None:
        self._addresses = self._addresses[1:] + self._addresses[:1]

    def open(self, game_id: str) -> None:
        self._game_id.set_result(game_id)

    def poll(self, seconds: float) -> list[tuple[Phone, Message]]:
        """What the phones have sent, less whatever came twice."""
        self._now += seconds
        messages, reports, now = [], self._worker.notices, self._now
        self._pongs = 0
        for _ in range(min(len(reports), REPORTS_A_POLL)):
            match reports.popleft():
                case Listening(port, addresses):
                    self.port, self._addresses = port, addresses
                case Failed(_, problem):
                    self.problem = problem
                case Presence(token, is_present, language):
                    phone = self._phones.setdefault(key_of(token), Phone(token, self._post))
                    phone.is_present, phone.page, phone.heard_at = is_present, None, now
                    phone.has_seen = None
                    if is_present:
                        phone.own_language = language
                case Said(token, message) if key_of(token) in self._phones:
                    phone = self.phone(key_of(token))
                    phone.heard_at = now
                    if isinstance(message, Pong | Seen):
                        phone.has_seen = max(
                            filter(None, (message.step, phone.has_seen)), default=None
                        )
                    else:
                        self._acks.append((token, event("ack", message.id)))
                        if not message.id or message.id != phone.last_message:
                            messages.append((phone, message))
                        phone.last_message = message.id
        for phone in self.phones:
            if phone.is_present and not reports and now - phone.heard_at >= SILENCE_SECONDS:
                phone.is_present = False
                self._post.append((phone.token, None))
        return messages

    def show(self, page_for: Callable[[Phone], PhonePage]) -> None:
        """Sends each phone its page, if that has changed."""
        pages = []
        for phone in self.phones:
            if phone.is_present:
                with speaking(phone.language):
                    if (page := page_for(phone)) != phone.page or phone.needs_page:
                        pages.append((phone.token, event("page", page)))
                if phone.page and phone.page_language != phone.language:
                    phone.send("language", phone.language)  # the page then fetches its own words
                phone.page, phone.page_language = page, phone.language
            elif not phone.is_member:
                del self._phones[phone.key]
        self._post[:] = [*pages, *self._post, *self._acks]  # a new page would wipe a remark
        self._acks.clear()
        self._flush()

    def close(self, farewell: str) -> None:
        """The phones keep their last page, with `farewell` on it."""
        for phone in self.phones:
            phone.send("closed", farewell)
        self._flush()
        self._worker.stop()

    def wait_closed(self, timeout: float = GOODBYE_SECONDS) -> bool:
        return self._worker.join(timeout)

    def _flush(self) -> None:
        if self._post:
            members = frozenset(phone.token for phone in self.phones if phone.is_member)
            self._worker.call(partial(self._streams.deliver, members, self._post.copy()))
            self._post.clear()

    @property
    def _is_open(self) -> bool:
        return bool(self.port) and not self.problem and self._game_id.done()

    def _url(self, address: str) -> str:
        return f"http://{write_address(address, self.port)}/{self._game_id.result()}"
