"""An evening with its phones, and with no socket or window. A phone is known by a short word."""

from random import Random

import msgspec

from game.ai.deals import Dealer
from game.engine import Rules
from game.match.couch.evening import Evening
from game.match.modes.mode import Context, Place
from game.match.modes.requests import Play, ShowLobby
from game.match.party import PartyFormat
from game.match.party.state import CouchState, RoomAddress
from game.match.recording import SavedGame
from game.match.roster import Roster
from game.match.terms import Terms
from game.storage.settings import Settings

OPENER_WINS, OPENER_LOSES = "14253", "142596"


class LivingRoom:
    def __init__(self, format_=PartyFormat.STAYS_ON, first_to=2, listed=(), clock=0, **terms):
        settings = Settings(turn_clock=clock)
        self.context = Context(lambda: settings, Random(0), Dealer(Random(0)))
        terms = Terms(terms.pop("rules", Rules.INFINITE), first_to, **terms)
        self.evening = Evening(Roster.of(listed), terms, format_, self.context)
        self.evening.invite(RoomAddress("0042", 27200))
        self.connected = {}  # each with the seconds since it was heard from

    @property
    def play(self):
        return self.evening.mode.play

    @property
    def match(self):
        return self.play.match

    @property
    def names(self):
        return [each.label for each in self.evening.roster.players]

    @property
    def seated(self):
        return tuple(each.label for each in self.play.seats.values())

    def view(self, phone):
        return self.evening.view(phone)

    def commands(self, phone):
        return self.evening.commands(phone)

    def buttons(self, phone):
        return [each.id.value for each in self.commands(phone) if each.place is Place.BUTTON]

    def wait(self, seconds=0.0):
        self.evening.update(seconds, dict(self.connected))
        if self.evening.mode:
            self.evening.mode.update(seconds)

    def join(self, *names, phone=None):
        """Each from a phone that goes by the same name."""
        for name in names:
            self.unlock(phone or name)
            self.remark = self.evening.arrive(phone or name, name, None)
        self.wait()
        return self

    def lock(self, phone):
        self.connected.pop(phone, None)
        self.wait()

    def unlock(self, phone):
        self.connected[phone] = 0.0
        self.wait()

    def leave(self, phone):
        self.evening.leave(phone)
        self.wait()

    def press(self, phone, command_id, about=None):
        """`about` is the name of the player whom the command is about, or else its target."""
        player = about and self.evening.roster.named(about)
        target = player.id if player else about or ""
        (command,) = (c for c in self.commands(phone) if (c.id, c.target) == (command_id, target))
        self.run(command)
        return self

    def run(self, command):
        request = command.run()
        if isinstance(request, Play):
            request.mode.start()
        elif isinstance(request, ShowLobby):
            self.evening.mode.close()
        self.wait()

    def rounds(self, *rounds):
        """Played on the big screen."""
        for cells in rounds:
            if self.match.result:
                self.play.next_round()
            for cell in cells:
                self.evening.mode.choose(int(cell))
        self.wait()
        return self

    def restart(self):
        """The game is closed and continued. Every phone has yet to come back."""
        saved = self.evening.mode.saved()
        state = msgspec.json.decode(msgspec.json.encode(saved.couch), type=CouchState)
        terms = Terms.of(saved.snapshot)
        self.evening = Evening(Roster(state.everyone), terms, state.format, self.context)
        self.evening.invite(state.room)
        self.evening.resume(SavedGame(saved.mode, saved.snapshot, couch=state)).start()
        self.connected = {}
        self.wait()
