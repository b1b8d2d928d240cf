"""The evening on the couch, as the window runs it: its players, its phones and what it remembers.

There is no socket until phones are invited. They then stay from one match to the next.
"""

from collections.abc import Callable, Sequence
from functools import partial

from game.i18n import N_
from game.match.couch.evening import Evening
from game.match.couch.mode import CouchMode
from game.match.events import Event, Listener
from game.match.modes.mode import Context, Request
from game.match.names import MIN_PLAYERS, name_key
from game.match.party import PartyFormat
from game.match.party.state import RoomAddress
from game.match.recording import SavedGame
from game.match.roster import Left, Roster, RosterEvent
from game.match.terms import Terms
from game.net.events import Hosting
from game.net.options import draw_game_id
from game.net.phones.couch import CouchPhones
from game.net.phones.room import Room
from game.storage.store import Store


class Couch:
    def __init__(
        self, store: Store, context: Context, interface: str | None, announce: Listener
    ) -> None:
        self._store = store
        self._context = context
        self._interface = interface
        self._announce = announce
        self._phones: CouchPhones | None = None
        self._last_room: Room | None = None
        self._unannounced_id = ""
        self._seen_today: set[str] = set()  # the names that were typed or played since launch
        self.evening = Evening(
            Roster(), Terms(store.settings.local_rules), PartyFormat.STAYS_ON, context
        )

    @property
    def room(self) -> Room | None:
        return self._phones.room if self._phones else None

    def set_up(self) -> Roster:
        """The listed players, for the set-up screen. Its changes are remembered."""
        roster = Roster.of(self._store.settings.couch, self._context.face_of)
        roster.listen(partial(self._keep_list, roster))
        roster.listen(partial(self._remember, roster))
        return roster

    def start(self, roster: Roster, terms: Terms, format_: PartyFormat) -> CouchMode:
        """A match with no phones, between those on that roster."""
        self._begin(Roster(roster.players), terms, format_)
        return self.evening.start()

    def open_lobby(self, names: Sequence[str], terms: Terms, format_: PartyFormat) -> None:
        self._begin(Roster.of(names, self._context.face_of), terms, format_)
        self.invite()

    def here_today(self, roster: Roster) -> list[str]:
        """Names that are left from an earlier launch are only offered to phones."""
        return [each.name for each in roster.players if name_key(each.name) in self._seen_today]

    def resume(self, saved: SavedGame) -> CouchMode:
        """Phones come back to the address that they know, and to their own players."""
        state = saved.couch
        assert state
        is_ours = all(each.id in self.evening.roster.everyone for each in state.everyone)
        if not (self._phones and is_ours):
            if state.room and state.room != self.evening.room:
                self.dismiss()
            self._begin(Roster(state.everyone), Terms.of(saved.snapshot), state.format)
        mode = self.evening.resume(saved)
        if state.room:
            self.invite(state.room)
        return mode

    def rename(self, name: str, becomes: str) -> None:
        """Follows a change in Records. An empty name, or one that is in use, leaves them none."""
        roster = self.evening.roster
        if player := roster.named(name):
            roster.rename(player.id, becomes if roster.named(becomes) in (None, player) else "")

    def invite(self, address: RoomAddress | None = None) -> None:
        if self.room is None or self.room.problem:
            self.wait_closed()  # or its port would still be taken
            room = self._last_room = Room(self._interface, port=address.port if address else None)
            self._unannounced_id = address.game_id if address else draw_game_id()
            room.open(self._unannounced_id)
            self._phones = CouchPhones(room, self.evening, self._earlier_names)

    def dismiss(self) -> None:
        """The players carry on without their phones."""
        if self._phones:
            self._close_room(N_("The big screen has sent the phones away."))
            self.evening.invite(None)

    def close(self) -> None:
        self._close_room(
            N_("The game is closed. If it is continued, this phone rejoins by itself.")
        )

    def wait_closed(self) -> bool:
        return self._last_room.wait_closed() if self._last_room else True

    def update(self, seconds: float, follow: Callable[[Request], object]) -> bool:
        """`follow` takes what a phone asks of the big screen. Returns whether anything changed."""
        if self._phones is None:
            return False
        has_changed, room = self._phones.update(seconds, follow), self._phones.room
        if self._unannounced_id and (url := room.announced_url):
            game_id, self._unannounced_id = self._unannounced_id, ""
            self.evening.invite(RoomAddress(game_id, room.port))
            self._announce(Hosting(game_id, room.port, url))
        return has_changed

    def _begin(self, roster: Roster, terms: Terms, format_: PartyFormat) -> None:
        roster.face_of, address = self._context.face_of, self._phones and self.evening.room
        self.evening = Evening(roster, terms, format_, self._context)
        self.evening.room = address or None
        if self._phones:
            self._phones.evening = self.evening
        roster.listen(partial(self._remember, roster))
        for player in roster.players:
            self._remember(roster, RosterEvent(player))

    def _close_room(self, farewell: str) -> None:
        if self._phones:
            self._phones.room.close(farewell)
        self._phones, self._unannounced_id = None, ""

    def _earlier_names(self) -> list[str]:
        listed = Roster.of(self._store.settings.couch).players
        return [*(each.name for each in listed if each.name), *self._store.players.recent()]

    def _keep_list(self, roster: Roster, event: Event) -> None:
        if len(roster.players) >= MIN_PLAYERS:
            self._store.change(players=tuple(each.recorded_name for each in roster.players))

    def _remember(self, roster: Roster, event: Event) -> None:
        """A face that was given only because someone else has their own is not remembered."""
        if isinstance(event, RosterEvent) and event.player.name and not isinstance(event, Left):
            player, known = event.player, roster.face_of(event.player.name)
            self._seen_today.add(name_key(player.name))
            if known is None or known in roster.free_faces():
                self._store.players.remember_face(player.name, player.face)
