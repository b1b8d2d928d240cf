"""Phones as the controllers of an evening on the couch."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.i18n import _
from game.match import wording
from game.match.couch.evening import Evening
from game.match.faces import Face, free_face
from game.match.modes.mode import Command, Request
from game.match.modes.view import LobbyView, View
from game.match.names import MAX_PLAYERS, name_key
from game.net.phones.dispatcher import Dispatcher
from game.net.phones.pages import JoinPage, Person
from game.net.phones.room import Room
from game.net.phones.views import claimable


class _Controller(NamedTuple):
    evening: Evening
    key: str

    def view(self) -> View | LobbyView:
        return self.evening.view(self.key)

    def commands(self) -> list[Command]:
        return self.evening.commands(self.key)

    def choose(self, cell: int) -> None:
        self.evening.choose(self.key, cell)


class CouchPhones:
    def __init__(self, room: Room, evening: Evening, earlier: Callable[[], Iterable[str]]) -> None:
        """`earlier` gives the names that have played here before, to be offered."""
        self.room = room
        self.evening = evening
        self._earlier = earlier
        self._dispatcher = Dispatcher(room, self)
        self._shown: object = None  # the evening's revision when the pages were last made

    def update(self, seconds: float, follow: Callable[[Request], object]) -> bool:
        """Acts on what the phones have sent. Returns whether anything has changed."""
        messages, room = self.room.poll(), self.room
        connected = {each.key: room.quiet_for(each) for each in room.phones if each.is_present}
        self.evening.update(seconds, connected)
        for phone, message in messages:
            if request := self._dispatcher.act(phone, message):
                follow(request)
        revision = self.evening.revision, tuple(connected)
        has_changed = bool(messages) or revision != self._shown
        if has_changed or room.is_behind:
            self._shown = revision
            self._dispatcher.show()
        return has_changed

    # For the dispatcher

    def seat(self, key: str) -> _Controller | None:
        return _Controller(self.evening, key) if self.evening.is_known(key) else None

    def faces(self, key: str) -> tuple[Face, ...]:
        player = self.evening.roster.holding(key)
        return tuple(self.evening.roster.free_faces(player.id) or [player.face]) if player else ()

    def join(self, key: str, name: str, face: Face | None) -> str:
        return self.evening.arrive(key, name, face)

    def leave(self, key: str) -> None:
        self.evening.leave(key)

    def join_page(self, key: str) -> JoinPage:
        evening, roster = self.evening, self.evening.roster
        note = _("Your phone becomes your controller.")
        if key in evening.removed:
            by = evening.removed[key]
            note = (
                _("{leader} removed you.", leader=by.label)
                if by
                else _("You were removed on the big screen.")
            )
        elif key in evening.replaced:
            note = _("While you were away, another phone took over your player.")
        elif roster.is_full:
            note = _("Every place is taken. You can watch and guess until one comes free.")
        return JoinPage(
            _("Join the game"),
            note,
            _("Watch")
            if roster.is_full and all(each.phone for each in roster.players)
            else _("Join"),
            wording.rules_in_full(evening.terms.rules),
            tuple(roster.free_faces()),
            self._offered(),
        )

    def _offered(self) -> tuple[Person, ...]:
        """The listed players who have no phone, and then names from earlier evenings."""
        roster = self.evening.roster
        people = [claimable(each) for each in roster.players if not each.phone]
        taken = {each.face for each in roster.here}
        for name in {name_key(name): name for name in self._earlier()}.values():
            if len(people) < MAX_PLAYERS and not roster.named(name):
                people.append(Person(name, free_face(roster.face_of(name), taken)))
                taken.add(people[-1].face)
        return tuple(people)
