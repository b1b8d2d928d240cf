"""The phones at a host's table: what they ask, and the page that each is sent."""

import math
from collections import deque
from dataclasses import dataclass, field

import msgspec

from game.i18n import N_, _, screen_language, speaking
from game.match import wording
from game.match.match import Refused
from game.match.modes.mode import CommandId, Request
from game.match.party.state import Stage
from game.match.roster import Device
from game.match.tips import Tips
from game.net.devices import Caller, Devices
from game.net.phones.pages import PhonePage
from game.net.phones.views import Pages
from game.net.protocol.link import Link
from game.net.protocol.messages import Message, Order, Show, Visit
from game.net.transport.worker import Worker
from game.table import sentences
from game.table.hosted import HostedTable

FEW_PAGES = 4  # so many are made in one frame. More are spread over two
LEAVE = "leave"  # what the page's own Leave button presses


@dataclass(eq=False)
class _Phone(Caller):
    """It outlives its link, for as long as the table knows its key."""

    own_language: str | None = None  # its browser's, if the game has it
    page: PhonePage | None = None  # the last that it was sent
    page_language: str = ""
    tips: Tips = field(default_factory=Tips)
    news: deque[str] = field(default_factory=lambda: deque(maxlen=2))  # kept while it is away

    @property
    def language(self) -> str:
        return self.own_language or screen_language()

    def tell(self, text: str, cell: int | None = None) -> None:
        """Says why something was refused, and shakes the cell. Empty text is not sent."""
        if text:
            self.post.insert(0, self.show("remark", {"text": text, "cell": cell}))

    def show(self, name: str, data: object) -> Show:
        """Any `Text` in the data is put into this phone's language."""
        with speaking(self.language):
            return Show(name, msgspec.Raw(msgspec.json.encode(data, enc_hook=_)))

    def turn_to(self, page: PhonePage) -> None:
        """The page goes first, so that it has been drawn by the time an order is answered."""
        first = [self.show("page", page)] if page != self.page else []
        if self.page and self.page_language != self.language:
            first.append(self.show("language", self.language))  # the page fetches its own words
        if self.news:
            first.append(self.show("news", list(self.news)))
        self.page, self.page_language, self.post = page, self.language, [*first, *self.post]
        self.news.clear()


class Phones(Devices[_Phone]):
    def __init__(self, table: HostedTable, network: Worker) -> None:
        super().__init__(table, network)
        self.members: frozenset[str] = frozenset()  # the keys at the table. Any thread may ask
        self.stale: dict[_Phone, None] = {}  # those whose page is to be made, in that order
        self._phones: dict[str, _Phone] = {}  # by key
        self._pages = Pages(table)
        self._shown: object = None  # all that the pages depended on, when they were last made
        self._first_step = table.state.step  # an earlier one is from before a Continue
        self._leader, self._ousted = "", table.state.ousted

    def show(self, at_once: bool = False) -> None:
        """Sends the pages that have changed. In a crowd, half of them wait for the next frame."""
        self._look_for_changes()
        for phone in list(self._phones.values()):
            if phone.link not in self._callers:
                self.stale.pop(phone, None)
                if phone.key not in self.members:
                    del self._phones[phone.key]
            elif phone.page is None or phone.post or phone.page_language != phone.language:
                self.stale[phone] = None
        most = None if at_once else max(FEW_PAGES, math.ceil(len(self._phones) / 2))
        for phone in list(self.stale)[:most]:
            del self.stale[phone]
            with speaking(phone.language):
                phone.turn_to(self._pages.make(phone.key, phone.tips))
            self._flush(phone)

    def close(self, farewell: str) -> None:
        """The phones keep their last page, with `farewell` on it."""
        for phone in self._callers.values():
            phone.post.append(phone.show("closed", farewell))
        self.show(at_once=True)

    def _look_for_changes(self) -> None:
        """Any change can alter every page. The two at the board are not kept waiting."""
        table, clock = self._table, self._table.clock_left
        board = table.match.boards, table.match.assisted, table.recap.round, clock and -clock // 1
        shown = table.state, table.presence, tuple(table.applicants.items()), board
        if shown != self._shown:
            self._shown = shown
            keys = (each.key for each in table.roster.here if each.key)
            self.members = frozenset((*keys, *table.applicants))
            self._tell_news()
            at_board = {each.key for each in table.called or table.seats.values()}
            phones = sorted(self._callers.values(), key=lambda phone: phone.key not in at_board)
            self.stale |= dict.fromkeys(phones)

    def _tell_news(self) -> None:
        """Who was skipped or removed, and a phone that it leads. The lobby's headline says that."""
        table, leader, ousted = self._table, self._table.leader, self._table.state.ousted
        is_new = self._leader not in ("", table.presence.leader)
        for phone in self._phones.values():
            if ousted and ousted != self._ousted and phone.key in self.members:
                with speaking(phone.language):
                    phone.news.append(sentences.ousted(table, ousted))
            if is_new and leader and leader.key == phone.key and table.state.stage != Stage.LOBBY:
                phone.news.append(N_("You lead the game now."))
        self._leader, self._ousted = table.presence.leader or self._leader, ousted

    def _receive(self, link: Link, phone: _Phone | None, message: Message) -> Request | None:
        match message:
            case Visit(key, language):
                phone = self._callers[link] = self._phones.setdefault(key, _Phone(link, key))
                phone.link, phone.own_language = link, language
                phone.page, phone.has_seen, phone.post = None, None, []
                self._table.door.recognise(key)
            case Order(id=id_) if phone:
                if id_:
                    phone.post.append(phone.show("ack", id_))
                    if id_ == phone.heard:  # a page sends an order again if no answer came
                        return None
                    phone.heard = id_
                try:
                    with speaking(phone.language):
                        return self._obey(phone, message)
                except Refused as refusal:
                    why = wording.REFUSALS.get(refusal.why, N_("The round is over."))
                    phone.tell(why, message.cell)
                except ValueError as error:
                    phone.tell(str(error))
        return None

    def _obey(self, phone: _Phone, order: Order) -> Request | None:
        """A copy joins by its greeting and leaves by its goodbye. A page does both by orders."""
        table, key = self._table, phone.key
        if order.name is not None and not table.viewer(key):
            phone.tell(table.door.arrive(key, Device.PHONE, order.name, order.face))
        elif order.press == CommandId.JOIN and key in table.applicants:
            phone.tell(table.door.arrive_as_another(key))
        elif order.press == LEAVE and order.step >= self._first_step:
            table.leave(key)
        else:
            return super()._obey(phone, order)
        return None
