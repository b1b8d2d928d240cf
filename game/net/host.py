"""A host that also serves the page: the first phone may take O's seat, and the others watch."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from game.ai.deals import Deal
from game.engine import Side
from game.match import wording
from game.match.modes.mode import Command
from game.match.modes.view import Tone, standard_view
from game.match.terms import Terms
from game.net.address import Broker
from game.net.events import Failed, Failure
from game.net.options import Options
from game.net.phone_guest import PhoneGuest
from game.net.protocol.guesses import GuessLimit
from game.net.protocol.host import HostSession
from game.net.protocol.link import PING_SECONDS
from game.net.protocol.local import LocalNetwork
from game.net.protocol.notices import GOODBYE_SECONDS, Claimed, Network, Notice
from game.net.protocol.phases import Phase
from game.net.protocol.seat import chosen
from game.net.web.pages import Door, Feed, Page, Screen
from game.net.web.room import Act, Join, Phone, Press, Quit, Room, Tap

MAX_WATCHERS = 16
_ANSWER_SECONDS = PING_SECONDS + 0.5  # a phone that is quiet for longer has missed a ping
_EXCHANGES = 4  # enough for a greeting, a welcome and what both ends had missed
_SIT = Command("sit", "Take the Seat", lambda: None)
_TURNED_AWAY = {
    Failure.FULL: "The seat is taken, so you are watching.",
    Failure.DECLINED: "The host did not give you the seat.",
}


class Host(HostSession):
    def __init__(
        self,
        terms: Terms,
        dealer: Callable[[], Deal],
        turn_seconds: int | None,
        options: Options,
        guesses: GuessLimit,
        network: Network,
        room: Room,
        use_broker: Callable[[Broker | None], None],
    ) -> None:
        match, network = terms.match(dealer), LocalNetwork(network)
        super().__init__(match, turn_seconds, options.name, guesses, network, options.clock)
        self.terms = terms
        self.room = room
        self.use_broker = use_broker  # meets guests at another broker, or at none, under the ID
        self._dealer = dealer
        self._clock = options.clock
        self._feed = Feed(match)
        self._guests: dict[Phone, PhoneGuest] = {}  # the seat's holder, an applicant, the last one
        self._watching: dict[Phone, str] = {}  # with their names
        self._parting_words: dict[Phone, str] = {}

    @property
    def is_waiting(self) -> bool:
        """Whether no match has begun, so that its terms can still change."""
        return self.phase in (Phase.CLAIMING, Phase.WAITING)

    def change_terms(self, terms: Terms) -> None:
        if self.is_waiting:
            self.terms = terms
            self._propose(terms.match(self._dealer))

    def next_address(self) -> None:
        """For a machine whose likeliest address turns out not to be the one on the Wi-Fi."""
        self.addresses = self.addresses[1:] + self.addresses[:1]
        self.room.next_address()

    def poll(self) -> None:
        acts = self.room.poll()
        if self.room.is_starting and not self._closed:  # `Hosting` has to say where the page is
            return
        acting = {act.phone for act in acts}
        for phone, guest in self._guests.items():
            if phone.is_present or phone not in acting:  # its last words need the link
                guest.follow_phone(self.room.quiet_for(phone) < _ANSWER_SECONDS)
        self._exchange()
        for act in acts:
            if not self._closed:  # a listener may have closed us
                self._hear_phone(act)
                self._exchange()
        if not self._closed:
            self._see_guests_out()
            self.watchers = sum(phone.is_present for phone in self._watching)
            self.page_url = next(iter(self.room.urls), None)
            self._show()

    def close(self) -> None:
        if not self._closed:
            try:
                super().close()
                for guest in self._guests.values():
                    guest.update()
                self._show()
            finally:
                self.room.close(f"{self._title} has left. The game is closed.")

    def wait_closed(self, timeout: float = GOODBYE_SECONDS) -> bool:
        return super().wait_closed(timeout) and self.room.wait_closed(timeout)

    def _take(self, notice: Notice) -> None:
        if isinstance(notice, Claimed):
            self.room.open(notice.hosting.game_id)
            url = next(iter(self.room.urls), None)
            notice = replace(notice, hosting=replace(notice.hosting, url=url))
        super()._take(notice)

    def _exchange(self) -> None:
        """Lets the sessions answer each other, so that a tap is on the board in the same frame."""
        for _ in range(_EXCHANGES):
            for guest in self._guests.values():
                guest.update()
            super().poll()
            if not any(guest.has_mail for guest in self._guests.values()):
                return

    # Who sits and who watches

    def _hear_phone(self, act: Act) -> None:
        phone = act.phone
        guest = self._guests.get(phone)
        match act:
            case Join(_, name) if not phone.is_member:
                self._parting_words.pop(phone, None)
                if self._seat_is_taken:
                    self._watch(phone, name)
                else:
                    self._ask_for_seat(phone, name)
            case Quit():
                self._dismiss(phone)
            case Tap(_, cell) if guest:
                guest.tap(cell)
            case Tap():
                phone.tell("You are watching.")
            case Press(_, command) if guest:
                guest.press(command)
            case Press(_, _SIT.id) if phone in self._watching and not self._seat_is_taken:
                self._ask_for_seat(phone, self._watching.pop(phone))

    @property
    def _seat_is_taken(self) -> bool:
        return self.phase is Phase.PLAYING or self.seat_request is not None

    def _ask_for_seat(self, phone: Phone, name: str) -> None:
        token, game_id = secrets.token_hex(16), self.game_id or ""
        guest = PhoneGuest(phone, name, game_id, token, self._network, self._clock)
        phone.is_member, self._guests[phone] = True, guest
        guest.follow_phone(is_answering=True)

    def _watch(self, phone: Phone, name: str) -> None:
        if sum(other.is_present for other in self._watching) >= MAX_WATCHERS:
            phone.tell(f"This game is full: {MAX_WATCHERS} are watching already.")
            return
        if len(self._watching) >= MAX_WATCHERS:
            self._dismiss(next(other for other in self._watching if not other.is_present))
        phone.is_member, self._watching[phone] = True, name

    def _dismiss(self, phone: Phone) -> None:
        phone.is_member = False
        self._watching.pop(phone, None)
        if guest := self._guests.pop(phone, None):
            guest.session.close()

    def _see_guests_out(self) -> None:
        for phone, guest in list(self._guests.items()):
            session, failure = guest.session, guest.session.failure
            if failure and failure.reason in _TURNED_AWAY:
                self._dismiss(phone)
                self._watch(phone, guest.name)
                if phone.is_member:
                    phone.tell(_TURNED_AWAY[failure.reason])
            elif session.phase in (Phase.FAILED, Phase.ALONE):
                self._dismiss(phone)
                self._parting_words[phone] = self._why_unseated(failure)
            elif not (phone.is_present or self._remembers(guest.token)):
                self._dismiss(phone)
        for phone in [phone for phone in self._parting_words if not phone.is_present]:
            del self._parting_words[phone]

    def _why_unseated(self, failure: Failed | None) -> str:
        if failure is None:
            return "The host was away, so the round is yours."
        if failure.reason is Failure.SEAT_LOST and self._seat_is_taken:
            return "While you were away, your seat went to someone else."
        return failure.message

    # What they see

    @property
    def _title(self) -> str:
        return chosen(self.name) or "The host"

    def _show(self) -> None:
        if self.room.phones:
            self.room.show(partial(self._page, cache(self._watchers_screen)))

    def _page(self, watchers_screen: Callable[[], Screen], phone: Phone) -> Page:
        if guest := self._guests.get(phone):
            return guest.screen()
        if phone in self._watching:
            return watchers_screen()
        (x, o), parting = self.seating.names, self._parting_words.get(phone)
        if self._seat_is_taken:
            return Door(f"{x} against {o}", parting or "The seat is taken.", "Watch")
        if self.phase.is_seated:
            return Door(f"{x} against {o}", parting or f"{o} is away. Ask for the seat?")
        return Door(f"{self._title} is waiting", parting or wording.RULES[self.match.rules])

    def _watchers_screen(self) -> Screen:
        names = dict(zip(Side, self.seating.names, strict=True))
        view = standard_view(self.match, names, None, {self.match.to_move: self.clock_left})
        note = view.note if self.match.result else ""
        view = replace(view, my_turn=False, note=note, captions=("Watching", view.captions[0]))
        if self._seat_is_taken:
            return self._feed.screen(view)
        if self.phase.is_seated:
            away = replace(view, note=f"{names[Side.O]} is reconnecting…")
            return self._feed.screen(away, [_SIT._replace(label="Ask for the Seat")])
        if not self.match.result:
            view = replace(view, headline="Waiting", tone=Tone.TEXT)
        return self._feed.screen(replace(view, note=f"{note} The seat is free.".strip()), [_SIT])
