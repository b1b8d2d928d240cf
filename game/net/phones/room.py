"""The phones that have the page open, as the game's own thread sees them.

Each frame, the owner acts on what `poll` brings, calls `show` if anything has changed, and `flush`.
A phone is known by a token that its page makes up, and that no other phone is ever sent.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Container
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
FEW_PAGES = 4  # so many are made in one frame. More are spread over two
ADVICE = N_(
    "A phone can't connect? It must be on the same Wi-Fi, and your firewall must allow this app."
)


class Phone:
    def __init__(self, token: str) -> None:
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
        self.answers: list[bytes] = []  # remarks and then acks. They follow its new page
        self.news: deque[str] = deque(maxlen=2)  # it is kept while the phone is away

    @property
    def language(self) -> str:
        return self.own_language or screen_language()

    def tell(self, text: str, cell: int | None = None) -> None:
        """Says why something was refused, and shakes the cell. Empty text is not sent."""
        if text:
            self.answers.insert(0, self.event("remark", {"text": text, "cell": cell}))

    def event(self, name: str, data: object) -> bytes:
        with speaking(self.language):
            return event(name, data)

    def turn_to(self, page: PhonePage) -> list[bytes]:
        """The events that bring it up to date."""
        events = [self.event("page", page)] if page != self.page else []
        if self.page and self.page_language != self.language:
            events.append(event("language", self.language))  # the page fetches its own words
        if self.news:
            events.append(self.event("news", list(self.news)))
        events += self.answers
        self.page, self.page_language, self.answers = page, self.language, []
        self.news.clear()
        return events


class Room:
    """It takes a port at once, and serves the page from `open` until `close`."""

    def __init__(self, interface: str | None, id_limit: IdRateLimit, port: int = 0) -> None:
        """It takes that `port` if it can, for phones that have played at it before."""
        self.port = 0  # until it has one
        self.problem: str | None = None  # why there is no page
        self.addresses: list[str] = []  # the likeliest to work first
        self._phones: dict[str, Phone] = {}  # by key
        self._page_for: Callable[[Phone], PhonePage] | None = None
        self._stale: dict[Phone, None] = {}  # those whose page is to be made, in that order
        self._post: list[tuple[str, bytes | None]] = []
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
        return [self._url(address) for address in self.addresses] if self._is_open else []

    @property
    def url(self) -> str | None:
        return next(iter(self.urls), None)

    @property
    def announced_url(self) -> str | None:
        """For the `hosting` event. With no network, a script can still use the loopback."""
        return (self.url or self._url("127.0.0.1")) if self._is_open else None

    @property
    def why_no_code(self) -> str:
        if self._is_open and not self.addresses:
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
        return bool(self._stale)

    @property
    def phones(self) -> list[Phone]:
        return list(self._phones.values())

    def quiet_for(self, phone: Phone) -> float:
        return self._now - phone.heard_at

    def next_address(self) -> None:
        self.addresses = self.addresses[1:] + self.addresses[:1]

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
                    self.port, self.addresses = port, addresses
                case Failed(_, problem):
                    self.problem = problem
                case Presence(token, is_present, language):
                    phone = self._phones.setdefault(key_of(token), Phone(token))
                    phone.is_present, phone.page, phone.heard_at = is_present, None, now
                    phone.has_seen = None
                    if is_present:
                        phone.own_language = language
                case Said(token, message) if key_of(token) in self._phones:
                    phone = self._phones[key_of(token)]
                    phone.heard_at = now
                    if isinstance(message, Pong | Seen):
                        phone.has_seen = message.step or phone.has_seen
                    else:
                        phone.answers.append(event("ack", message.id))
                        if not message.id or message.id != phone.last_message:
                            messages.append((phone, message))
                        phone.last_message = message.id
        for phone in self.phones:
            if phone.is_present and not reports and now - phone.heard_at >= SILENCE_SECONDS:
                phone.is_present = False
                self._post.append((phone.token, None))
        return messages

    def show(self, page_for: Callable[[Phone], PhonePage], first: Container[str] = ()) -> None:
        """Every page may have changed. The phones whose keys are `first` are not kept waiting."""
        self._page_for = page_for
        phones = sorted(self.phones, key=lambda phone: phone.key not in first)
        self._stale |= dict.fromkeys(phones)

    def flush(self, at_once: bool = False) -> None:
        """Sends the pages that have changed. In a crowd, half of them wait for the next frame."""
        for phone in self.phones:
            if not phone.is_present:
                self._stale.pop(phone, None)
                phone.answers.clear()
                if not phone.is_member:
                    del self._phones[phone.key]
            elif phone.page is None or phone.answers or phone.page_language != phone.language:
                self._stale[phone] = None
        most = None if at_once else max(FEW_PAGES, math.ceil(len(self._phones) / 2))
        for phone in list(self._stale)[:most]:
            assert self._page_for
            del self._stale[phone]
            with speaking(phone.language):
                events = phone.turn_to(self._page_for(phone))
            self._post += [(phone.token, each) for each in events]
        if self._post:
            members = frozenset(phone.token for phone in self.phones if phone.is_member)
            self._worker.call(partial(self._streams.deliver, members, self._post))
            self._post = []

    def close(self, farewell: str) -> None:
        """The phones keep their last page, with `farewell` on it."""
        for phone in self.phones:
            phone.answers.append(phone.event("closed", farewell))
        self.flush(at_once=True)
        self._worker.stop()

    def wait_closed(self, timeout: float = GOODBYE_SECONDS) -> bool:
        return self._worker.join(timeout)

    @property
    def _is_open(self) -> bool:
        return bool(self.port) and not self.problem and self._game_id.done()

    def _url(self, address: str) -> str:
        return f"http://{write_address(address, self.port)}/{self._game_id.result()}"
