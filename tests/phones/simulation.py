"""A real host and room in make-believe time, with handsets in place of the server and the page."""

import json
from collections import deque
from random import Random
from unittest.mock import patch

from game.ai.deals import Dealer
from game.net.host import Host
from game.net.options import Options
from game.net.phones import room
from game.net.phones.traffic import Listening, Presence, Said, Stream, Streams, read_message
from game.net.protocol.link import PING_SECONDS
from tests.net.simulation import World


class Server:
    def __init__(self):
        self.notices = deque([Listening(27200, ["10.0.0.5"])])
        self.streams = Streams()

    def call(self, order):
        order()

    def stop(self):
        pass


class Handset:
    def __init__(self, world):
        self.token = world.random.randbytes(16).hex()
        self.page = self.farewell = self.language = None
        self.remarks, self.acks = [], []
        self.is_silent = False  # nothing gets through, and nobody is told
        self._world, self._server = world, world.server
        self._stream = Stream(self.token, self._hear)
        self._sent = 0
        self._ponged_at = 0

    def open(self):
        self.is_silent = False
        self._server.streams.open.append(self._stream)
        self._server.notices.append(Presence(self.token, True))
        self._world.step()

    def lock(self):
        self._hear(None)
        self._world.step()

    def say(self, kind, **fields):
        self._sent += 1
        self.send({"type": kind, "id": str(self._sent), **fields})
        self._world.step()

    def send(self, message):
        self._server.notices.append(Said(self.token, read_message(json.dumps(message))))

    def tap(self, cell):
        self.say("tap", cell=int(cell), step=self.page["step"])

    def press(self, command):
        assert command in [each["id"] for each in self.page["buttons"]]
        self.say("press", command=command, step=self.page["step"])

    def tick(self):
        now, is_open = self._world.time.now, self._stream in self._server.streams.open
        if is_open and not self.is_silent and now - self._ponged_at >= PING_SECONDS:
            self._ponged_at = now
            self.send({"type": "pong"})

    @property
    def marks(self):
        return "".join(mark or "." for mark in self.page["board"]["marks"])

    def _hear(self, data):
        if data is None:
            self._server.streams.open.remove(self._stream)
            self._server.notices.append(Presence(self.token, False))
        elif not self.is_silent:
            name, body = (line.partition(": ")[2] for line in data.decode().split("\n")[:2])
            if name == "page":
                self.page = json.loads(body)
            elif name == "language":
                self.language = json.loads(body)
            elif name == "remark":
                self.remarks.append(json.loads(body)["text"])
            elif name == "ack":
                self.acks.append(json.loads(body))
            else:
                self.farewell = json.loads(body)


class PhoneWorld(World):
    def __init__(self, *args, **kwargs):
        self.server, self.handsets = Server(), []
        super().__init__(*args, **kwargs)

    def _make_host(self, terms, turn_seconds, guesses, network):
        server = self.server
        with patch.multiple(room, Worker=lambda job: server, Streams=lambda: server.streams):
            lounge = room.Room(None, guesses, self.time)
        options, dealer = Options("Ann", clock=self.time), Dealer(Random(1))
        return Host(terms, dealer, turn_seconds, options, guesses, network, lounge, print)

    def visitor(self):
        self.handsets.append(Handset(self))
        self.handsets[-1].open()
        return self.handsets[-1]

    def phone(self, name="Bob"):
        handset = self.visitor()
        handset.say("join", name=name)
        return handset

    def play(self, phone, cells):
        match = self.host.match
        for cell in cells:
            choose = self.host.choose if match.to_move is self.host.side else phone.tap
            if match.must_pick:
                choose(match.position.oldest)
            choose(int(cell))
            self.step()

    def step(self):
        for handset in self.handsets:
            handset.tick()
        super().step()
