"""The phones that have the page open, as the game's own thread sees them.

Each frame, the owner acts on what `poll` brings, and then says with `show` what each phone sees.
A phone is known by a token that its page makes up, and that no other phone is ever sent.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from game.match.names import clean_name
from game.net.events import Failed
from game.net.options import uptime
from game.net.protocol.guesses import GuessLimit
from game.net.protocol.hold import Hold
from game.net.protocol.link import SILENCE_SECONDS, Clock
from game.net.protocol.notices import GOODBYE_SECONDS
from game.net.transport.worker import Worker
from game.net.web import traffic
from game.net.web.pages import Page, Screen
from game.net.web.traffic import Listening, Presence, Report, Said, Streams, event

REPORTS_A_POLL = 100


class Phone:
    def __init__(self, token: str, post: list[tuple[str, bytes | None]]) -> None:
        self.token = token
        self.is_member = False  # set by the room's owner. Others are forgotten when they go.
        self.is_present = False
        self.heard_at = 0.0
        self.page: Page | None = None  # the last that was sent
        self.is_up_to_date = False
        self.last_message = ""  # its id
        self._post = post

    def tell(self, text: str, cell: int | None = None) -> None:
        """Says why something was refused, and shakes the cell."""
        self._post.append((self.token, event("remark", {"text": text, "cell": cell})))


class Join(NamedTuple):
    phone: Phone
    name: str  # cleaned, and perhaps empty


class Tap(NamedTuple):
    phone: Phone
    cell: int


class Press(NamedTuple):
    phone: Phone
    command: str


class Quit(NamedTuple):
    phone: Phone


Act = Join | Tap | Press | Quit


class Room:
    """It takes a port at once, and serves the page from `open` until `close`."""

    def __init__(
        self, interface: str | None, guesses: GuessLimit | None = None, clock: Clock = uptime
    ) -> None:
        self.problem: str | None = None  # why there is no page
        self._addresses: list[str] = []
        self._phones: dict[str, Phone] = {}
        self._post: list[tuple[str, bytes | None]] = []
        self._now = Hold(clock).awake_time
        self._game_id: Future[str] = Future()
        self._game_id.set_running_or_notify_cancel()
        self._streams = Streams()

        async def job(reports: deque[Report | Failed]) -> None:
            from game.net.web.listening import serve  # loads on the network's thread

            limit = guesses or GuessLimit(clock)
            await serve(interface, self._game_id, limit, self._streams, reports)

        self._worker = Worker(job)

    @property
    def is_starting(self) -> bool:
        """Whether it is still unknown if there will be a page, and where."""
        return not (self._addresses or self.problem)

    @property
    def urls(self) -> list[str]:
        """The likeliest to work first."""
        if self.problem or not self._game_id.done():
            return []
        return [f"http://{address}/{self._game_id.result()}" for address in self._addresses]

    @property
    def advice(self) -> str:
        """What to check when there are `urls` and no phone arrives: a firewall gives no sign."""
        port = self._addresses[0].rpartition(":")[2]
        return f"No phone? Guest Wi-Fi can keep it out, or a firewall on TCP port {port}."

    @property
    def phones(self) -> list[Phone]:
        return list(self._phones.values())

    def quiet_for(self, phone: Phone) -> float:
        return self._now() - phone.heard_at

    def next_address(self) -> None:
        self._addresses = self._addresses[1:] + self._addresses[:1]

    def open(self, game_id: str) -> None:
        self._game_id.set_result(game_id)

    def poll(self) -> list[Act]:
        """What the phones have done, less whatever came twice or too late."""
        acts, reports, now = [], self._worker.notices, self._now()
        for _ in range(min(len(reports), REPORTS_A_POLL)):
            match reports.popleft():
                case Listening(addresses):
                    self._addresses = addresses
                case Failed(_, message):
                    self.problem = message
                case Presence(token, is_present):
                    phone = self._phones.setdefault(token, Phone(token, self._post))
                    phone.is_present, phone.is_up_to_date, phone.heard_at = is_present, False, now
                case Said(token, message) if token in self._phones:
                    self._phones[token].heard_at = now
                    if act := _act(self._phones[token], message):
                        acts.append(act)
        for phone in self.phones:
            if phone.is_present and not reports and now - phone.heard_at >= SILENCE_SECONDS:
                phone.is_present = False
                self._post.append((phone.token, None))
        return acts

    def show(self, page_for: Callable[[Phone], Page]) -> None:
        """Sends each phone its page, if that has changed."""
        pages = []
        for phone in self.phones:
            if phone.is_present:
                page = page_for(phone)
                if page != phone.page or not phone.is_up_to_date:
                    phone.page, phone.is_up_to_date = page, True
                    pages.append((phone.token, event("page", page)))
            elif not phone.is_member:
                del self._phones[phone.token]
        self._post[:0] = pages  # before any remark, which a new page would wipe
        self._flush()

    def close(self, farewell: str) -> None:
        """The phones keep their last page, with `farewell` on it."""
        self._post += [(token, event("closed", farewell)) for token in self._phones]
        self._flush()
        self._worker.stop()

    def wait_closed(self, timeout: float = GOODBYE_SECONDS) -> bool:
        return self._worker.join(timeout)

    def _flush(self) -> None:
        if self._post:
            members = frozenset(phone.token for phone in self.phones if phone.is_member)
            self._worker.call(partial(self._streams.deliver, members, self._post.copy()))
            self._post.clear()


def _act(phone: Phone, message: traffic.Message) -> Act | None:
    if isinstance(message, traffic.Pong) or (message.id and message.id == phone.last_message):
        return None
    phone.last_message = message.id
    if not phone.is_member:
        return Join(phone, clean_name(message.name)) if isinstance(message, traffic.Join) else None
    step = phone.page.step if isinstance(phone.page, Screen) else (-1, -1)
    match message:
        case traffic.Tap() if message.step == step:
            return Tap(phone, message.cell)
        case traffic.Press() if message.step[0] == step[0]:
            return Press(phone, message.command)
        case traffic.Quit():
            return Quit(phone)
    return None
