"""A real host and its table, stepped by the test, with handsets in place of the page."""

import json
from collections import deque
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from game.ai.deals import Dealer
from game.engine import Rules
from game.match.modes.mode import Context
from game.match.party import PartyFormat
from game.match.party.state import TableState
from game.match.roster import Roster
from game.match.terms import Terms
from game.net import host
from game.net.events import Hosting
from game.net.options import Options, key_of
from game.net.phones import room
from game.net.phones.traffic import Listening, Presence, Said, Stream, Streams, read_message
from game.net.protocol.link import PING_SECONDS
from game.net.protocol.notices import Claimed
from game.table.commands import commands
from game.table.hosted import HostedTable
from game.table.table import SCREEN

GAME_ID = "0042"
STEP = 0.05
OPENER_WINS, OPENER_LOSES = "14253", "142596"
LONG_ROUND = "2758913675421"  # the opener wins, after marks have left


class NoThread:
    """In place of a `Worker`."""

    def __init__(self, notice):
        self.notices = deque([notice])
        self.streams = Streams()

    def call(self, order):
        order()

    def stop(self):
        pass


class Handset:
    """It does what the page's link.js does."""

    def __init__(self, world, language=None):
        self.token = world.random.randbytes(16).hex()
        self.key = key_of(self.token)
        self.page = self.farewell = self.language = None
        self.remarks, self.news, self.acks = [], [], []
        self.is_silent = False  # nothing gets through, and nobody is told
        self._world, self._own_language = world, language
        self._stream = Stream(self.token, self._hear)
        self._sent = self._ponged_at = 0

    def open(self):
        self.is_silent = False
        self._world.server.streams.open.append(self._stream)
        self._world.server.notices.append(Presence(self.token, True, self._own_language))
        self._world.settle()

    def lock(self):
        self._hear(None)
        self._world.settle()

    def say(self, kind, **fields):
        self._sent += 1
        self.send({"type": kind, "id": str(self._sent), **fields})
        self._world.settle()

    def send(self, message):
        self._world.server.notices.append(Said(self.token, read_message(json.dumps(message))))

    def tap(self, cell):
        self.say("tap", cell=int(cell), step=self.page["step"])

    def button(self, command, about=None):
        """Wherever it is on the page, or None. `about` is a player's name."""
        page, id_ = self.page, f"{command} {self._world.id_of(about)}" if about else command
        lists = [page["buttons"], page["menu"], *(each["buttons"] for each in page["submenus"])]
        found = (b for each in lists for b in each if id_ in (b["id"], b["id"].split()[0]))
        return next(found, None)

    def press(self, command, about=None):
        self.say("press", command=self.button(command, about)["id"], step=self.page["step"])

    def guess(self, side):
        command = next(each["command"] for each in self.page["guesses"] if each["side"] == side)
        self.say("press", command=command, step=self.page["step"])

    def tick(self):
        now, is_open = self._world.now, self._stream in self._world.server.streams.open
        if is_open and not self.is_silent and now - self._ponged_at >= PING_SECONDS:
            self._ponged_at = now
            self.send({"type": "pong"})

    @property
    def marks(self):
        return "".join(mark or "." for mark in self.page["board"]["marks"])

    @property
    def lines(self):
        """Each text with its tone."""
        return {each["text"]: each["tone"] for each in self.page["lines"]}

    def _hear(self, data):
        if data is None:
            self._world.server.streams.open.remove(self._stream)
            self._world.server.notices.append(Presence(self.token, False))
        elif not self.is_silent:
            for event in data.decode().split("\n\n")[:-1]:
                name, body = (line.partition(": ")[2] for line in event.split("\n"))
                self._take(name, json.loads(body))

    def _take(self, name, data):
        match name:
            case "page":
                self.page = data
                if data.get("is_at_board"):
                    self.send({"type": "seen", "step": data["step"]})
            case "language":
                self.language = data
            case "remark":
                self.remarks.append(data["text"])
            case "news":
                self.news += data
            case "ack":
                self.acks.append(data)
            case "closed":
                self.farewell = data


class PhoneWorld:
    """Ann hosts a match for two online. With a `party`, it is Play Locally's empty lobby.

    With `options`, the host has real sockets, and no handset can reach it.
    """

    def __init__(
        self, rules=Rules.INFINITE, first_to=None, party=None, clock=0, options=None, **terms
    ):
        self.now, self.random = 0.0, Random(1)
        self.handsets, self.events = [], []
        preferences = SimpleNamespace(x_name="Ann", countdown=False, turn_clock=clock)
        self._context = Context(lambda: preferences, Random(1), Dealer(Random(1)))
        self._options = options
        own = () if party else tuple(Roster.of(["Ann"]).players)
        terms = Terms(rules, first_to, **terms)
        self._open(TableState(own, terms, party, host=own[0].id if own else ""))

    def _open(self, state, snapshot=None):
        self.table = HostedTable(state, self._context, snapshot)
        self.match = self.table.match
        self.match.listen(self.events.append)
        with ExitStack() as patches:
            if not self._options:
                server = self.server = NoThread(Listening(27200, ["10.0.0.5"]))
                hosting = NoThread(Claimed(Hosting(GAME_ID, 27183)))
                patches.enter_context(patch.object(host, "Worker", lambda job: hosting))
                patches.enter_context(patch.object(room, "Worker", lambda job: server))
                patches.enter_context(patch.object(room, "Streams", lambda: server.streams))
            options = self._options or Options()
            self.host = host.Host(self.table, options, self.events.append, GAME_ID)
        self.step()

    def crash_and_continue(self):
        self._open(self.table.state, self.match.snapshot())

    def step(self, seconds=STEP):
        self.now += seconds
        for handset in self.handsets:
            handset.tick()
        self.host.update(seconds)

    def settle(self):
        """Until every phone has its page, and the host has what they say of it."""
        self.step(0)
        while self.host.has_mail:
            self.step(0)

    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.step()
        self.settle()

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def id_of(self, name):
        return self.table.roster.named(name).id

    def visitor(self, language=None):
        self.handsets.append(Handset(self, language))
        self.handsets[-1].open()
        return self.handsets[-1]

    def phone(self, name="Bob", language=None):
        handset = self.visitor(language)
        handset.say("join", name=name)
        return handset

    def press(self, key):
        """On the host's screen, by a command's key or its id."""
        offered = commands(self.table, SCREEN)
        next(each for each in offered if key in (each.key, each.id.value)).run()
        self.settle()

    def choose(self, cell):
        """On the mover's own device."""
        if key := self.table.mover.key:
            next(each for each in self.handsets if each.key == key).tap(cell)
        else:
            self.table.choose(SCREEN, int(cell))
            self.settle()

    def play(self, cells):
        """The two who are called up get ready first."""
        for handset in self.handsets:
            if any(each.key == handset.key for each in self.table.unready):
                handset.press("ready")
        if self.table.unready:
            self.press("ready")
        for cell in cells:
            if self.match.must_pick:
                self.choose(self.match.position.oldest)
            self.choose(cell)


def party(names, format_=PartyFormat.STAYS_ON, *args, language=None, **kwargs):
    """The world and its phones, with the first two called up."""
    world = PhoneWorld(*args, party=format_, **kwargs)
    phones = [world.phone(name, language) for name in names]
    phones[0].press("start")
    return world, *phones
