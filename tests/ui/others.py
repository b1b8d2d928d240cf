"""The others at a table: copies of the game that have no window, on loopback, and phones."""

import secrets
import select
import socket
import threading
from contextlib import contextmanager, suppress
from random import Random

from game.ai.deals import Dealer
from game.engine import Rules
from game.match.modes.mode import Context
from game.match.party.state import TableState
from game.match.roster import Device, Roster
from game.match.terms import Terms
from game.net.address import Target
from game.net.events import Hosting
from game.net.guest import Guest, dial
from game.net.host import Host
from game.net.options import Options
from game.net.protocol.messages import VERSION, Hello
from game.storage.settings import Settings
from game.table.attendance import Contact
from game.table.commands import commands
from game.table.hosted import HostedTable
from game.table.mirror import OWN
from game.table.table import SCREEN
from game.ui import loop
from tests.ui.driver import LOOPBACK


class _Copy:
    """The driver keeps it going whenever it waits in real time, and closes it at the end."""

    def __init__(self, game, end, key):
        self.game, self.end, self.key, self.table = game, end, key, end.table
        self.match = end.table.match
        game.others.append(self)

    def poll(self):
        self.end.update(loop.STEP)

    def close(self):
        self.end.close()

    def press(self, key):
        def find():
            return next((each for each in commands(self.table, self.key) if each.key == key), None)

        self.game.until(lambda: self.table.state.step == self.game.table.state.step and find())
        find().run()

    def play(self, cells):
        """Whole moves by both sides, the window's by its keys."""
        for cell in map(int, cells):
            self.game.until(lambda: self.table.mover)
            moves = (*self.match.round.moves, cell)
            if self.table.acts_for(self.key, self.table.mover):
                if self.match.must_pick:
                    self.table.choose(self.key, self.match.position.oldest)
                self.table.choose(self.key, cell)
            else:
                self.game.play([cell])
            self.game.until(lambda moves=moves: self._has_reached(moves))

    def _has_reached(self, moves):
        matches = self.match, self.game.match
        return all(m.round.moves == moves and (m.result or not m.position.is_over) for m in matches)


class OtherGuest(_Copy):
    """It calls at the table that the window hosts."""

    def __init__(self, game, name="Bob", port=None):
        hosting = hosted(game)
        target = Target(hosting.game_id, LOOPBACK, port or hosting.port)
        hello = Hello(VERSION, hosting.game_id, secrets.token_hex(16), name, None)
        guest = Guest(hello, lambda: dial(target, Options(LOOPBACK)), lambda event: None)
        super().__init__(game, guest, OWN)
        game.until(lambda: guest.is_seated or guest.waiting or guest.failure)


class OtherHost(_Copy):
    """A table for the window to join."""

    def __init__(self, game, name="Ann", party=None, rules=Rules.INFINITE, first_to=None):
        own, random, events = Roster.of([name]).players[0], Random(1), []
        state = TableState((own,), Terms(rules, first_to), party, host=own.id)
        table = HostedTable(state, Context(Settings, random, Dealer(random)))
        super().__init__(game, Host(table, Options(LOOPBACK), events.append), SCREEN)
        game.until(lambda: events)
        self.hosting = events[0]

    def call(self, port=None):
        """The window types the ID and the address, as a player would."""
        self.game.click("online")
        self.game.type(f"{self.hosting.game_id}@{LOOPBACK}:{port or self.hosting.port}")
        self.game.key("return")
        self.game.until(lambda: self.game.app.scene.mode.connection.is_seated)
        return self


class Phones:
    """No page connects. The table is told that they are there, and have seen everything."""

    def __init__(self, table, *names):
        self.table, self.here, update = table, set(), table.update

        def with_phones(seconds, contacts, is_covered):
            phones = dict.fromkeys(self.here, Contact(0.0, table.state.step))
            update(seconds, {**contacts, **phones}, is_covered)

        table.update = with_phones
        for name in names:
            self.join(name)

    def join(self, name, key=None):
        """A phone's key is its name, unless it is given another."""
        self.here.add(key or name)
        self.table.door.arrive(key or name, Device.PHONE, name, None)

    def press(self, name, key):
        next(each for each in commands(self.table, name) if each.key == key).run()


class Wire:
    """Carries one connection to a port, until it is cut."""

    def __init__(self, port):
        self._listener = socket.create_server((LOOPBACK, 0))
        self._listener.settimeout(30)
        self.port = self._listener.getsockname()[1]
        self._is_cut = threading.Event()
        self._thread = threading.Thread(target=self._carry, args=(port,), daemon=True)
        self._thread.start()

    def cut(self):
        self._is_cut.set()
        self._thread.join()

    def _carry(self, port):
        with (
            suppress(OSError),
            self._listener,
            self._listener.accept()[0] as near,
            socket.create_connection((LOOPBACK, port)) as far,
        ):
            while not self._is_cut.is_set():
                for end in select.select([near, far], [], [], 0.01)[0]:
                    if not (data := end.recv(4096)):
                        return
                    (far if end is near else near).sendall(data)


@contextmanager
def closed_port():
    """A loopback port that is ours, and takes no connection."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        yield held.getsockname()[1]


def hosted(game):
    """Waits until the window's table can be joined, and returns its `Hosting` event."""
    game.until(
        lambda: any(each.port == game.table.state.address.port for each in game.heard(Hosting))
    )
    return game.heard(Hosting)[-1]


def create(game, name="Bob"):
    """Begins an online match for two, and returns the guest."""
    game.click("online", "create")
    guest = OtherGuest(game, name)
    game.until(lambda: game.view.in_play and guest.table.is_in_play)
    return guest
