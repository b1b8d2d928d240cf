"""The phones at a table: hands their messages to it, and each one's view to its page."""

from game.i18n import N_, speaking
from game.match import wording
from game.match.match import Refused
from game.match.modes.mode import CommandId, Request
from game.match.party.state import Stage
from game.match.roster import Device
from game.net.phones.room import Phone, Room
from game.net.phones.traffic import Join, Message, PressButton, Quit, Tap
from game.net.phones.views import Pages
from game.table import sentences
from game.table.attendance import Contact
from game.table.hosted import HostedTable


class Dispatcher:
    def __init__(self, room: Room, table: HostedTable) -> None:
        self._room = room
        self._table = table
        self._shown: object = None  # all that the pages depended on, when they were last made
        self._pages = Pages(table)
        self._first_step = table.state.step  # an earlier one is from before a Continue
        self._leader, self._ousted = "", table.state.ousted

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
        board = table.match.boards, table.match.assisted, table.recap.round, clock and -clock // 1
        shown = table.state, table.presence, tuple(table.applicants.items()), board
        if shown != self._shown:
            self._shown = shown
            for phone in room.phones:
                phone.is_member = table.door.knows(phone.key)
            self._tell_news()
            at_board = {each.key for each in table.called or table.seats.values()}
            room.show(lambda phone: self._pages.make(phone.key, phone.tips), at_board)
        room.flush()

    def _tell_news(self) -> None:
        """Who was skipped or removed, and a phone that it leads. The lobby's headline says that."""
        table, leader, ousted = self._table, self._table.leader, self._table.state.ousted
        is_new = self._leader not in ("", table.presence.leader)
        for phone in self._room.phones:
            if ousted and ousted != self._ousted and phone.is_member:
                with speaking(phone.language):
                    phone.news.append(sentences.ousted(table, ousted))
            if is_new and leader and leader.key == phone.key and table.state.stage != Stage.LOBBY:
                phone.news.append(N_("You lead the game now."))
        self._leader, self._ousted = table.presence.leader or self._leader, ousted

    def _act(self, phone: Phone, message: Message) -> Request | None:
        table, key = self._table, phone.key
        try:
            with speaking(phone.language):
                match message:
                    case Join():
                        self._join(phone, message)
                    case Quit(step=step) if step is None or step >= self._first_step:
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
