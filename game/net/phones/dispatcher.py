"""The phones at a table: hands their messages to it, and each one's view to its page."""

from game.i18n import N_, _, speaking
from game.match import wording
from game.match.match import Refused
from game.match.modes.mode import Command, CommandId, Request
from game.match.modes.view import LobbyView
from game.match.party.state import Stage
from game.match.roster import Device
from game.net.phones.pages import JoinPage, PhonePage
from game.net.phones.room import Phone, Room
from game.net.phones.traffic import Join, Message, PressButton, Quit, Tap
from game.net.phones.views import claimable, play_page
from game.table import sentences
from game.table.attendance import Contact
from game.table.commands import commands
from game.table.door import Out
from game.table.hosted import HostedTable
from game.table.view import lobby_view, table_view

_WHY_OUT = {
    Out.REFUSED: N_("You were not let in."),
    Out.REMOVED: N_("You were removed from this game."),
    Out.REPLACED: N_("While you were away, another device took over your player."),
    Out.NO_ROOM: N_("The game has filled up meanwhile."),
}


class Dispatcher:
    def __init__(self, room: Room, table: HostedTable) -> None:
        self._room = room
        self._table = table
        self._shown: object = None  # all that the pages depended on, when they were last made
        self._leader = ""

    @property
    def contacts(self) -> dict[str, Contact]:
        present = (each for each in self._room.phones if each.is_present)
        return {each.key: Contact(self._room.quiet_for(each), each.has_seen) for each in present}

    def poll(self, seconds: float) -> list[Request | None]:
        """Acts on what the phones have sent. Returns what that asks of the big screen."""
        messages = self._room.poll(seconds)
        for phone in self._room.phones:
            self._table.door.recognise(phone.key)
        return [self._act(phone, message) for phone, message in messages]

    def show(self) -> None:
        table, room, clock = self._table, self._room, self._table.clock_left
        board = table.match.boards, table.match.assisted, table.recap.round
        shown = (
            table.state,
            table.presence,
            tuple(table.applicants.items()),
            board,
            clock and -clock // 1,
        )
        if shown == self._shown and not room.is_behind:
            return
        self._shown = shown
        for phone in room.phones:
            phone.is_member = table.door.knows(phone.key)
        self._tell_new_leader()
        room.show(self._page)

    def _tell_new_leader(self) -> None:
        table, leader = self._table, self._table.leader
        if (
            leader
            and leader.id != self._leader
            and self._leader
            and table.state.stage is not Stage.LOBBY
        ):
            for phone in self._room.phones:
                if phone.key == leader.key:
                    phone.tell(N_("You lead the game now."))
        self._leader = leader.id if leader else self._leader

    def _act(self, phone: Phone, message: Message) -> Request | None:
        table, key = self._table, phone.key
        try:
            with speaking(phone.language):
                match message:
                    case Join():
                        self._join(phone, message)
                    case Quit():
                        table.leave(key)
                    case Tap():
                        table.choose_at(key, message.step, message.cell)
                    case PressButton(command=CommandId.JOIN.value) if key in table.applicants:
                        phone.tell(table.door.arrive_as_another(key))
                    case PressButton():
                        return table.press_at(key, message.step, message.command)
        except Refused as refusal:
            cell = message.cell if isinstance(message, Tap) else None
            phone.tell(wording.REFUSALS.get(refusal.why, N_("The round is over.")), cell)
        except ValueError as error:
            phone.tell(str(error))
        return None

    def _join(self, phone: Phone, message: Join) -> None:
        """Or changes the name and the face of one who is here."""
        if player := self._table.viewer(phone.key):
            self._table.rename(player.id, message.name, message.face)
        else:
            phone.tell(self._table.door.arrive(phone.key, Device.PHONE, message.name, message.face))

    def _page(self, phone: Phone) -> PhonePage:
        table, key = self._table, phone.key
        if key in table.applicants:
            return self._waiting_page(phone)
        if (player := table.viewer(key)) is None:
            return self._join_page(key)
        is_lobby = table.state.stage is Stage.LOBBY
        view = lobby_view(table, key) if is_lobby else table_view(table, key)
        faces = tuple(table.roster.free_faces(player.id) or [player.face])
        return play_page(table, view, commands(table, key), phone.tips, faces)

    def _waiting_page(self, phone: Phone) -> PhonePage:
        table, offered = self._table, []
        note = _("The leader or the big screen can let you in.")
        if wanted := table.roster.everyone.get(table.applicants[phone.key].wants):
            note = _("The leader or the big screen can let you play as {name}.", name=wanted.label)
            # Translators: a button that makes this device a new player, who has the same name.
            offered = [Command(CommandId.JOIN, _("I'm Someone Else"), lambda: None)]
        view = LobbyView(_("Waiting to be let in"), table.state.terms.rules, note)
        return play_page(table, view, offered, phone.tips, ())

    def _join_page(self, key: str) -> JoinPage:
        table, door = self._table, self._table.door
        offered = tuple(claimable(each) for each in table.roster.players if door.can_be_taken(each))
        note = _("Your phone becomes your controller.")
        if key in door.out:
            note = _(_WHY_OUT[door.out[key]])
        elif table.roster.is_full:
            note = _(sentences.NO_PLACE)
        elif not table.has_seat:
            x, o = (table.roster[id_].label for id_ in table.state.two)
            note = _("{x} is playing {o}. You can watch and guess.", x=x, o=o)
        return JoinPage(
            _("Join the game"),
            note,
            _("Join") if table.has_seat or offered else _("Watch"),
            wording.rules_in_full(table.state.terms.rules),
            tuple(table.roster.free_faces()),
            offered,
            caption=sentences.terms(table),
        )
