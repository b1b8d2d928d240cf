"""The phones at an online game: the first may take O's seat, and the others watch."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from game.engine import Side
from game.i18n import N_, NN_, _
from game.match import wording
from game.match.faces import Face
from game.match.names import clean_name
from game.net.events import Failure
from game.net.mode import online_seats
from game.net.phones.dispatcher import Dispatcher
from game.net.phones.guest import GuestSeat, WatcherSeat
from game.net.phones.pages import JoinPage
from game.net.phones.room import Room
from game.net.protocol.host import HostSession
from game.net.protocol.link import PING_SECONDS, Clock
from game.net.protocol.notices import Network
from game.net.protocol.phases import Phase

MAX_WATCHERS = 16
_ANSWER_SECONDS = PING_SECONDS + 0.5  # a phone that is quiet for longer has missed a ping
_EXCHANGES = 4  # enough for a greeting, a welcome and what both ends had missed


class _Unseated(Enum):
    """Why a phone is back at the join page."""

    REMOVED = auto()
    WON = auto()
    REPLACED = auto()
    TOO_LATE = auto()


_WHY_UNSEATED = {
    _Unseated.REMOVED: N_("The host removed you from this game."),
    _Unseated.WON: N_("The host was away, so the round is yours."),
    _Unseated.REPLACED: N_("While you were away, your seat went to someone else."),
    _Unseated.TOO_LATE: N_("The host stopped waiting, and won any unfinished round. Join again."),
}
_TURNED_AWAY = {
    Failure.FULL: N_("The seat is taken, so you are watching."),
    Failure.DECLINED: N_("The host did not give you the seat."),
}


class OnlinePhones:
    def __init__(self, session: HostSession, network: Network, room: Room, clock: Clock) -> None:
        """`network` is the session's, to which the guests' sessions dial."""
        self._session = session
        self._network = network
        self._room = room
        self._clock = clock
        self._dispatcher = Dispatcher(room, self)
        self._guests: dict[str, GuestSeat] = {}  # the seat's holder, an applicant, the last one
        self._watchers: dict[str, WatcherSeat] = {}
        self._unseated: dict[str, _Unseated] = {}

    @property
    def watchers(self) -> dict[str, str]:
        """The names of those who are connected, by key."""
        return {key: seat.name for key, seat in self._watchers.items() if self._is_present(key)}

    def update(self, poll_session: Callable[[], None]) -> None:
        messages, session = self._room.poll(), self._session
        if self._room.is_starting and not session.is_closed:  # `Hosting` says where the page is
            return
        acting = {phone.key for phone, _ in messages}
        for key, guest in self._guests.items():
            phone = self._room.phone(key)
            if phone.is_present or key not in acting:  # its last words need the link
                guest.follow_phone(phone.is_present, self._room.quiet_for(phone) < _ANSWER_SECONDS)
        self._exchange(poll_session)
        for phone, message in messages:
            if not session.is_closed:  # a listener may have closed it
                self._dispatcher.act(phone, message)
                self._exchange(poll_session)
        if not session.is_closed:
            self._see_guests_out()
            self._dispatcher.show()

    def close(self) -> None:
        """Call it once the session has said goodbye."""
        try:
            for guest in self._guests.values():
                guest.update()
            self._dispatcher.show()
        finally:
            host = online_seats(self._session.name, "")[Side.X].lazy_label
            self._room.close(N_("{name} has left. The game is closed.", name=host))

    def remove(self, key: str) -> None:
        """A watcher, or with an empty key any phone that holds the seat. It can't join again."""
        seated = (each for each, seat in self._guests.items() if self._session.holds(seat.token))
        if key := key or next(seated, ""):
            self._guests.pop(key, None)
            self._watchers.pop(key, None)
            self._unseated[key] = _Unseated.REMOVED

    def _exchange(self, poll_session: Callable[[], None]) -> None:
        """Lets the sessions answer each other, so that a tap is on the board in the same frame."""
        for _exchange in range(_EXCHANGES):
            for guest in self._guests.values():
                guest.update()
            poll_session()
            if not any(guest.has_mail for guest in self._guests.values()):
                return

    # For the dispatcher

    def seat(self, key: str) -> GuestSeat | WatcherSeat | None:
        return self._guests.get(key) or self._watchers.get(key)

    def faces(self, key: str) -> tuple[Face, ...]:
        """None: online, a face comes from the name."""
        return ()

    def join(self, key: str, name: str, face: Face | None) -> str:
        if self._unseated.get(key) is _Unseated.REMOVED:
            raise ValueError(_WHY_UNSEATED[_Unseated.REMOVED])
        if self.seat(key) is None:
            self._unseated.pop(key, None)
            take_place = self._watch if self._session.phase.is_seated else self._ask_for_seat
            take_place(key, clean_name(name))
        return ""

    def leave(self, key: str) -> None:
        self._watchers.pop(key, None)
        if guest := self._guests.pop(key, None):
            guest.session.close()

    def join_page(self, key: str) -> JoinPage:
        session, match = self._session, self._session.match
        x, o = (each.label for each in online_seats(session.name, session.opponent_name).values())
        title, note, button = _("{name} is waiting", name=x), "", _("Join")
        if session.phase.is_seated:
            title, note, button = (
                _("{x} against {o}", x=x, o=o),
                _("The seat is taken."),
                _("Watch"),
            )
        elif any(match.score.values()) and not match.champion:
            note = wording.taking_over(match.score[Side.O], match.score[Side.X])
        if why := self._unseated.get(key):
            note = _WHY_UNSEATED[why]
        if why is _Unseated.REMOVED:
            title, button = _("No seat for you"), ""
        return JoinPage(title, note, button, wording.rules_in_full(match.rules))

    # Who sits and who watches

    def _is_present(self, key: str) -> bool:
        return self._room.phone(key).is_present

    def _ask_for_seat(self, key: str, name: str) -> None:
        self._watchers.pop(key, None)
        game_id = self._session.game_id or ""
        guest = self._guests[key] = GuestSeat(name, game_id, self._network, self._clock)
        guest.follow_phone(is_present=True, is_answering=True)

    def _watch(self, key: str, name: str) -> None:
        if len(self.watchers) >= MAX_WATCHERS:
            raise ValueError(
                NN_(
                    "This game is full: {count} is watching already.",
                    "This game is full: {count} are watching already.",
                    MAX_WATCHERS,
                )
            )
        if len(self._watchers) >= MAX_WATCHERS:
            self.leave(next(other for other in self._watchers if not self._is_present(other)))
        self._watchers[key] = WatcherSeat(
            name, self._session, partial(self._ask_for_seat, key, name)
        )

    def _see_guests_out(self) -> None:
        for key, guest in list(self._guests.items()):
            failure = guest.session.failure
            if failure and failure.reason in _TURNED_AWAY:
                self.leave(key)
                if len(self.watchers) < MAX_WATCHERS:
                    self._watch(key, guest.name)
                self._room.phone(key).tell(_TURNED_AWAY[failure.reason])
            elif guest.session.phase in (Phase.FAILED, Phase.ALONE):
                self.leave(key)
                lost = _Unseated.REPLACED if self._session.seat_is_taken else _Unseated.TOO_LATE
                self._unseated[key] = lost if failure else _Unseated.WON
            elif not (self._is_present(key) or self._session.remembers(guest.token)):
                self.leave(key)
