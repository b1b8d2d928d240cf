"""A real host, guests and links over make-believe wires, in make-believe time."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from unittest.mock import patch

from game.match.match import Refused
from game.match.modes.mode import CommandId
from game.net.options import Options
from game.net.protocol.link import Link
from tests.net.players import GAME_ID, Players
from tests.table.network import Clock, Worker, listener

STEP = 0.05


@dataclass
class Weather:
    """The chances of each mishap for one message, and the longest delay."""

    loss: float = 0
    duplication: float = 0
    splitting: float = 0
    delay: float = 0
    silent: bool = False  # nothing gets through, and nobody is told


class Pipe:
    """One direction of a connection. `None` travels down it as the end of the stream."""

    def __init__(self, world, receiver=None):
        self.world = world
        self.receiver = receiver
        self.far_end = None
        self.in_flight = deque()
        self.is_dead = False

    def write(self, data):
        weather, random = self.world.weather, self.world.random
        if random.random() < weather.loss:
            return
        for _ in range(1 + (random.random() < weather.duplication)):
            cut = random.randrange(len(data)) if random.random() < weather.splitting else 0
            for piece in filter(None, (data[:cut], data[cut:])):
                self._post(piece)

    def close(self):
        self._post(None)

    def deliver(self):
        while self.in_flight and self.in_flight[0][0] <= self.world.time.now:
            _, piece = self.in_flight.popleft()
            self.far_end.feed(piece) if piece else self.far_end.close()

    def _post(self, piece):
        weather = self.world.weather
        if not (weather.silent or self.is_dead):
            due = self.world.time.now + self.world.random.uniform(0, weather.delay)
            self.in_flight.append((due, piece))


class World(Players):
    """A host, and guests who dial it again whenever their link is down."""

    def __init__(self, *terms, folder=None, turn_seconds=0, seed=0, **options):
        super().__init__(folder, turn_seconds)
        self.now = self.time = Clock()
        self.random = Random(seed)
        self.weather = Weather()
        self.links = {}  # each guest's latest
        self._pipes = []
        self._networks = {}
        self._asleep_until = {}
        self._no_calls_until = 0
        table = self.new_table("Ann", *terms, **options)
        self._open(lambda options: self.add_host(table, options, GAME_ID))

    def join(self, name="Bob", wait=0.25, **fields):
        network = Worker()
        guest = self.add_guest(lambda: network, name, **fields)
        self._networks[guest], self.links[guest] = network, None
        self.wait(wait)
        return guest

    def crash(self, copy):
        for guest in self.links if copy is self.host else [copy]:
            self.cut(guest)
        self._networks[copy].stop()
        self.copies.remove(copy)

    def continue_host(self):
        self._open(lambda options: self.add_continued_host(self.host, options))

    def cut(self, guest):
        """Whatever is on its way is lost, and both ends notice."""
        if link := self.links[guest]:
            for end in (link, link.wire.far_end):
                end.wire.in_flight.clear()
                end.close()

    def change_address(self, seconds):
        """Every connection dies without a sign, and a new one is possible only after a while."""
        self._no_calls_until = max(self._no_calls_until, self.time.now + seconds)
        for pipe in self._pipes:
            pipe.is_dead = True
            pipe.in_flight.clear()

    def go_silent(self, seconds):
        self.weather.silent = True
        self.wait(seconds)
        self.weather.silent = False

    def put_to_sleep(self, copy, seconds, *, suspended=False):
        """A stopped process finds data and calls waiting. A suspended machine finds neither."""
        self._asleep_until[copy] = self.time.now + seconds
        if suspended:
            self.change_address(seconds)

    def is_awake(self, copy):
        return self._asleep_until.get(copy, 0) <= self.time.now

    def forge(self, sender, guest, *messages):
        """Sends messages over the guest's link that the sender's game never would."""
        link = self.links[guest]
        (link if sender is guest else link.wire.far_end).send(*messages)
        self.wait()

    def listen_in(self, guest):
        """The lines that the host sends over the guest's present link from now on."""
        pipe, lines = self.links[guest].wire.far_end.wire, []
        write = pipe.write
        pipe.write = lambda data: (lines.extend(data.splitlines()), write(data))
        return lines

    def wait(self, seconds=0.25):
        for _ in range(round(seconds / STEP)):
            self.step()

    def step(self):
        self.time.now += STEP
        for guest, link in self.links.items():
            if not (link and link.is_open) and self._can_dial(guest):
                self.links[guest] = self._dial(guest)
        self._pipes = [pipe for pipe in self._pipes if pipe.far_end.is_open]
        for pipe in self._pipes:
            if self.is_awake(pipe.receiver):
                pipe.deliver()
                pipe.far_end.tick()
        for copy in filter(self.is_awake, self.copies):
            copy.update(STEP)

    def _open(self, add_host):
        network = listener(GAME_ID)
        with patch("game.net.host.Worker", return_value=network):
            self.host = add_host(Options(clock=self.time))
        self._networks[self.host] = network
        self.step()

    def _can_dial(self, guest):
        are_running = self._networks[guest].is_running and self._networks[self.host].is_running
        is_cut_off = self.weather.silent or self.time.now < self._no_calls_until
        return self.is_awake(guest) and are_running and not is_cut_off

    def _dial(self, guest):
        up, down = Pipe(self, self.host), Pipe(self, guest)
        hosts, guests = (self._networks[end].notices.append for end in (self.host, guest))
        up.far_end = Link(down, hosts, self.time, dialled=False, source="10.0.0.2")
        down.far_end = Link(up, guests, self.time, dialled=True)
        self._pipes += [up, down]
        return down.far_end


def act_at_random(copy, random):
    if copy.table.is_in_play and random.random() >= 0.02:
        with suppress(Refused):
            copy.choose(random.randint(1, 9))
        return
    wishes = [CommandId.RESIGN, CommandId.READY, CommandId.REMATCH]
    wishes += [CommandId.RESET] if random.random() < 0.1 else []
    if command := copy.offered.get(random.choice(wishes)):
        command.run()
