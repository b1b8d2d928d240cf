"""A host, its phones and other copies of the game, with no window and no socket.

All else is the game's own code, from `Tables` down to each copy's database. Whatever a device does
is followed by frames in which no time passes, until everything has arrived.
"""

import json
from collections import defaultdict
from contextlib import ExitStack
from random import Random
from unittest.mock import patch

from game.ai.deals import Dealer
from game.engine import Rules
from game.match.modes.mode import Context, News, Place
from game.match.party import PartyFormat
from game.match.roster import Device, Roster
from game.match.terms import Terms
from game.net.address import Target
from game.net.options import key_of
from game.net.phones.phones import LEAVE
from game.net.protocol.link import Link
from game.net.protocol.messages import Bye, Order, Ping, Visit
from game.storage.recorder import Recorder
from game.storage.store import Store
from game.table.commands import commands
from game.table.view import table_view
from game.ui.tables import Tables
from tests.table.network import Clock, Connection, Signal, Wire, Worker, listener

OPENER_WINS, OPENER_LOSES, TIE = "14253", "142596", "513746829"
STAYS_ON, KNOCKOUT = PartyFormat
FIVE = ("Ann", "Bob", "Cat", "Dan", "Eve")
GAME_ID = "0042"
LONGEST_FRAME = 0.5


class _Device:
    signal = Signal.GOOD

    def set_signal(self, signal):
        self.signal = signal
        self.evening.wait()
        return self

    def lock(self):
        return self.set_signal(Signal.CUT)

    def unlock(self):
        return self.set_signal(Signal.GOOD)

    @property
    def player(self):
        """As the host has them."""
        return self.evening.table.viewer(self.key)

    @property
    def offered(self):
        return [each.id.value for each in self.commands]

    @property
    def buttons(self):
        return [each.id.value for each in self.commands if Place.BUTTON in each.place]

    def command(self, id_, about=None):
        """`about` is the name of the player whom the command is about, or else its target."""
        player = about and self.evening.table.roster.named(about)
        targets = (None,) if about is None else (about, player and player.id)
        (command,) = (
            c for c in self.commands if c.id == id_ and (not about or c.target in targets)
        )
        return command

    def press(self, id_, about=None):
        self.run(self.command(id_, about))
        return self


class Window(_Device):
    """A copy of the game with a data folder of its own, as the host or as a guest."""

    def __init__(self, evening, folder, name="", is_far=False):
        self.evening, self.is_far = evening, is_far
        self.store = store = Store(folder)
        store.change(x_name=name)
        self.context = Context(
            lambda: store.settings,
            Random(0),
            Dealer(Random(0)),
            face_of=store.players.face_of,
            sight_of=store.players.sight_of,
            remember_sight=store.players.remember_sight,
        )
        self.heard = []  # as by --events
        self.news = []
        self.is_covered = False
        self.mode = self.worker = self.connection = None
        self.kill()

    @property
    def table(self):
        return self.mode.table

    @property
    def key(self):
        """By which the host knows it."""
        return "" if self is self.evening.host else key_of(f"copy {self._token}")

    @property
    def view(self):
        return self.mode.view()

    @property
    def commands(self):
        return self.mode.commands()

    @property
    def step(self):
        return self.table.state.step

    @property
    def failure(self):
        failure = self.mode.connection.failure
        return failure and failure.reason

    @property
    def history(self):
        """Each recorded round, as its moves, its winner and why."""
        rounds = self.store.records.history()
        return [(each.notation, each.winner, each.reason) for each in rounds]

    def show(self, mode):
        """As the router does."""
        self.mode = mode
        self._recorder = Recorder(mode, self.store, self.heard.append, mode.resumed)
        mode.start()
        self.evening.wait()
        return self

    def join(self):
        self.worker = worker = Worker()
        self.connection, send = None, worker.send

        def send_and_be_answered(link, *messages):
            send(link, *messages)
            if any(isinstance(each, Bye) for each in messages):  # it waits for the last result
                self.evening.wait(but_for=self)

        worker.send = send_and_be_answered
        with patch("game.ui.tables.dial", lambda *args: worker):
            mode = self.tables.join(Target(GAME_ID)).mode
        self._token = mode.connection._hello.token
        return self.show(mode)

    def resume(self):
        """Continue."""
        saves = self.store.saves
        saved = saves.resume(saves.latest().snapshot.id)
        return self.show(self.tables.resume(saved.table, saved))

    def leave(self):
        """Change Mode."""
        with ExitStack() as stack:
            if self.signal is not Signal.GOOD or not self.evening.host.mode:
                stack.enter_context(patch("game.net.guest.LAST_WORD_SECONDS", 0))
            self.mode.close()
        if self.mode.match.result is None:
            self._recorder.save()
        self.mode = None
        self.evening.wait()
        return self

    def kill(self):
        """The process ends with no goodbye, and is started again at the main screen."""
        if worker := self.evening.worker if self is self.evening.host else self.worker:
            worker.stop()
        self.mode = None
        self.tables = Tables(self.store, self.context, None, (), self.heard.append, print)
        return self

    def choose(self, cell):
        self.mode.choose(cell)
        self.evening.wait()

    def run(self, command):
        command.run()
        self.evening.wait()

    def frame(self, seconds):
        if self.mode:
            update = self.mode.update_behind if self.is_covered else self.mode.update
            self.news += [each for each in update(seconds) if isinstance(each, News)]

    def carry(self):
        evening, worker = self.evening, self.worker
        is_linked = self.connection and self.connection.links[0].is_open
        can_dial = self.signal is Signal.GOOD and worker.is_running and evening.is_listening
        if can_dial and not is_linked:
            source = None if self.is_far else "192.168.0.2"
            self.connection = Connection(worker, evening.worker, evening.clock, source)
            evening.connections.append((self, self.connection))
            return True
        return False


class Phone(_Device):
    """It sends what the page would, and keeps what it is sent."""

    def __init__(self, evening, token, language=None):
        self.language = language  # its browser's
        self.evening, self.token, self.key = evening, token, key_of(token)
        self.page = None  # as JSON
        self.remarks = []
        self.heard = defaultdict(list)  # the data of every other event, by its name
        self.link = None  # the host's end, while this phone has a stream
        self._worker = None

    @property
    def view(self):
        table = self.evening.table
        return table_view(table, self.key)

    @property
    def commands(self):
        return commands(self.evening.table, self.key)

    @property
    def step(self):
        return tuple((self.page or {}).get("step") or (0, 0))

    def send(self, message):
        self._say(message)
        self.evening.wait()
        return self

    def join(self, name, face=None):
        """Or changes its player's name."""
        return self.send(Order((0, 0), name=name, face=face))

    def leave(self):
        return self.send(Order(self.step, press=LEAVE))

    def choose(self, cell):
        self.send(Order(self.step, cell=cell))

    def run(self, command):
        self.send(Order(self.step, press=command.key))

    def frame(self, seconds):
        if seconds:
            self._say(Ping())

    def carry(self):
        """Returns whether anything arrived. What a silent phone is sent waits for it."""
        evening, link = self.evening, self.link
        if link and self.signal is Signal.CUT:
            link.close()
            self.link = None
            return True
        if link:
            link.tick()
        if self.signal is not Signal.GOOD:
            return False
        if not link and evening.is_listening:
            self._worker = evening.worker
            self.link = Link(Wire(), self._worker.notices.append, evening.clock, dialled=False)
            self._say(Visit(self.key, self.language))
            return True
        if not link:
            return False
        mail = link.wire.on_the_way
        has_mail = bool(mail)
        while mail:
            for line in (mail.popleft() or b"").splitlines():
                self._read(**json.loads(line))
        if not (link.is_open and self._worker.is_running):
            self.link = None
        return has_mail or not self.link

    def _say(self, message):
        if self.link and self.link.is_open and self.signal is Signal.GOOD:
            self.link.receive(message)

    def _read(self, name=None, data=None, **_):
        if name == "remark":
            self.remarks.append(data["text"])
        elif name == "page":
            self.page = data
            self._say(Order(self.step))
        elif name:
            self.heard[name].append(data)


class Evening:
    """A context manager. `evening["Ann"]` is the device that was brought under that name."""

    def __init__(self, folder):
        self.clock, self.folder = Clock(), folder
        self.devices = {}
        self.connections = []
        self.worker = None  # the host's
        self.host = None
        self.host = Window(self, folder / "host", "Host")
        self._stack = ExitStack()

    def __enter__(self):
        def listen(job):
            self.worker = listener(GAME_ID)
            return self.worker

        self._stack.enter_context(patch("game.net.host.Worker", listen))
        return self

    def __exit__(self, *error):
        self._stack.close()
        for window in (self.host, *self.copies):
            window.store.close()

    def __getitem__(self, name):
        return self.devices[name]

    @property
    def is_listening(self):
        return bool(self.host.mode and self.worker) and self.worker.is_running

    @property
    def copies(self):
        return [each for each in self.devices.values() if isinstance(each, Window)]

    @property
    def table(self):
        return self.host.table

    @property
    def match(self):
        return self.table.match

    @property
    def names(self):
        return [each.label for each in self.table.roster.players]

    @property
    def seated(self):
        return tuple(each.label for each in self.table.seats.values())

    @property
    def called(self):
        return tuple(each.label for each in self.table.called)

    @property
    def standings(self):
        return [(self.table.roster[id_].label, wins) for id_, wins in self.table.format.standings]

    # Opening a table. `terms` are those of `Terms`, and `clock` is the turn's

    def play_locally(self, names, party=STAYS_ON, first_to=2, **terms):
        """With no other devices."""
        terms, players = self._terms(first_to, **terms), Roster.of(names).players
        self.host.show(self.host.tables.play_locally(players, terms, party).mode)
        return self

    def open_lobby(self, party=STAYS_ON, first_to=2, listed=(), **terms):
        terms, players = self._terms(first_to, **terms), Roster.of(listed).players
        self.host.show(self.host.tables.open_lobby(players, terms, party).mode)
        return self

    def host_online(self, party=None, first_to=2, **terms):
        self.host.show(self.host.tables.host(self._terms(first_to, **terms), party, GAME_ID).mode)
        return self

    def _terms(self, first_to, rules=Rules.INFINITE, clock=0, **terms):
        self.host.store.change(turn_clock=clock)
        return Terms(rules, first_to, **terms)

    def restart(self):
        """The host's game crashes, and is continued."""
        self.host.kill()
        self.wait()
        self.host.resume()
        return self

    # Guests

    def phone(self, name=None, token=None, language=None):
        """Opens the page and, if there is a name, joins."""
        token = token or name
        self.devices[token] = phone = Phone(self, token, language)
        self.wait()
        return phone if name is None else phone.join(name)

    def copy(self, name, called=None, is_far=False):
        """`called` is what the test knows it by, if not by its player's name."""
        window = Window(self, self.folder / f"copy {len(self.devices)}", name, is_far)
        self.devices[called or name] = window
        return window.join()

    def phones(self, *names):
        for name in names:
            self.phone(name)
        return self

    def device_of(self, player):
        if player.device is Device.SCREEN:
            return self.host
        return next((each for each in self.devices.values() if each.key == player.key), None)

    # Playing

    def get_ready(self):
        """The two who are called up press Ready."""
        for player in self.table.called:
            device = self.device_of(player)
            for command in device.commands if self.table.called else ():
                if command.id in ("ready", "next") and not command.is_done:
                    device.run(command)
        assert not self.table.called
        return self

    def play(self, *rounds):
        """Each cell is chosen on the mover's own device. A round that is called begins first."""
        for cells in rounds:
            self.get_ready()
            for cell in cells:
                step, mover = self.table.state.step, self.table.mover
                assert mover, "nobody is to move"
                self.device_of(mover).choose(int(cell))
                assert self.table.state.step != step, f"cell {cell} was refused"
        return self

    def wait(self, seconds=0.0, but_for=None):
        while True:
            frame = min(seconds, LONGEST_FRAME)
            self._run_frames(frame, but_for)
            if (seconds := seconds - frame) <= 0:
                return self

    def _run_frames(self, seconds, but_for):
        """One in which time passes, and then as many as it takes for all to arrive."""
        self.clock.now += seconds + 0.005
        for _ in range(50):
            for device in (self.host, *self.devices.values()):
                if device is not but_for:
                    device.frame(seconds)
            carried = [each.carry() for each in self.devices.values()]
            carried += [each.carry(window.signal) for window, each in self.connections]
            self.connections = [each for each in self.connections if each[1].is_open]
            has_mail = self.is_listening and self.host.mode.has_mail
            if not (any(carried) or has_mail):
                return
            seconds = 0.0
        raise AssertionError("the devices never stop talking")


def party(evening, count=3, *args, **terms):
    """In Play Locally, each on a phone. Ann leads, and her round with Bob has begun."""
    evening.open_lobby(*args, **terms).phones(*FIVE[:count])
    evening["Ann"].press("start")
    evening.get_ready()
    return [evening[name] for name in FIVE[:count]]


def duel(evening, **terms):
    """In Play Online. Returns the host and the guest, Bob."""
    return evening.host_online(**terms).host, evening.copy("Bob")
