"""Hands each phone's messages to its seat, and each seat's view to its phone."""

from typing import Protocol

from game.i18n import N_, speaking
from game.match import wording
from game.match.faces import Face
from game.match.match import Refused
from game.match.modes.mode import Command, CommandId, Request
from game.match.modes.view import LobbyView, View
from game.net.phones.pages import JoinPage, PhonePage
from game.net.phones.room import Phone, Room
from game.net.phones.traffic import Join, Message, PressButton, Quit, Tap
from game.net.phones.views import play_page


class PhoneSeat(Protocol):
    """A phone's part in a game: as an online guest, a watcher or a controller."""

    def view(self) -> View | LobbyView: ...

    def commands(self) -> list[Command]: ...

    def choose(self, cell: int) -> None:
        """Raises `Refused`."""


class Venue(Protocol):
    """What phones join. It knows each by its key."""

    def seat(self, key: str) -> PhoneSeat | None: ...

    def join_page(self, key: str) -> JoinPage: ...

    def faces(self, key: str) -> tuple[Face, ...]:
        """Those that a seated phone can change to."""

    def join(self, key: str, name: str, face: Face | None) -> str:
        """Returns anything to tell the phone. Raises `ValueError`, with a message for it."""

    def leave(self, key: str) -> None: ...


class Dispatcher:
    def __init__(self, room: Room, venue: Venue) -> None:
        self._room = room
        self._venue = venue

    def act(self, phone: Phone, message: Message) -> Request | None:
        """Returns what the phone's command asks of the big screen, if anything."""
        with speaking(phone.language):
            return self._act(phone, message)

    def _act(self, phone: Phone, message: Message) -> Request | None:
        seat = self._venue.seat(phone.key)
        match message:
            case Join():
                self._join(phone, message)
            case Quit() if seat:
                self._venue.leave(phone.key)
            case Tap() if seat and message.step == _step(seat):
                try:
                    seat.choose(message.cell)
                except Refused as refusal:
                    phone.tell(
                        wording.REFUSALS.get(refusal.why, N_("The round is over.")), message.cell
                    )
            case PressButton() if seat:
                is_on_time = message.step[0] == _step(seat)[0]
                for command in seat.commands():
                    # A guess is about the round to come, so it may cross that round's start.
                    if command.key == message.command and (
                        is_on_time or command.id is CommandId.GUESS
                    ):
                        return command.run()
        return None

    def show(self) -> None:
        for phone in self._room.phones:
            phone.is_member = self._venue.seat(phone.key) is not None
        self._room.show(self._page)

    def _join(self, phone: Phone, message: Join) -> None:
        try:
            remark = self._venue.join(phone.key, message.name, message.face)
        except ValueError as error:
            remark = str(error)
        if remark:
            phone.tell(remark)

    def _page(self, phone: Phone) -> PhonePage:
        if seat := self._venue.seat(phone.key):
            return play_page(seat.view(), seat.commands(), phone.tips, self._venue.faces(phone.key))
        return self._venue.join_page(phone.key)


def _step(seat: PhoneSeat) -> tuple[int, int]:
    view = seat.view()
    return view.board.step if isinstance(view, View) else (0, 0)
