"""Real sessions and links over make-believe wires, in make-believe time."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from game.ai.deals import Dealer
from game.engine import Rules
from game.match.match import Refused
from game.match.terms import Opening, Terms
from game.net.events import Hosting
from game.net.online import Offer
from game.net.protocol.guest import GuestSession
from game.net.protocol.host import HostSession
from game.net.protocol.link import Link
from game.net.protocol.notices import Claimed
from game.net.rate_limits import IdRateLimit

GAME_ID = "0042"
STEP = 0.05


class Time:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


@dataclass
class Weather:
    """The chances of each mishap for one message, and the longest delay."""

    loss: float = 0
    duplication: float = 0
    splitting: float = 0
    delay: float = 0
    silent: bool = False  # nothing gets through, and nobody is told


class Network:
    """A session's view of the network, with no thread in between."""

    def __init__(self):
        self.notices = deque()
        self.is_stopped = False

    def send(self, link, message):
        link.send(message)

    def drop(self, link):
        link.close()

    def stop(self):
        self.is_stopped = True

    def join(self, timeout):
        return True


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


class World:
    """A host, and guests who dial it again whenever their link is down."""

    def __init__(
        self,
        rules=Rules.INFINITE,
        first_to=None,
        turn_seconds=None,
        seed=0,
        *,
        dealt=False,
        slip_limit=None,
    ):
        self.time = Time()
        self.random = Random(seed)
        self.weather = Weather()
        self.events = {}
        self.links = {}  # each guest's latest
        self._pipes = []
        self._networks = {}
        self._asleep_until = {}
        self._no_calls_until = 0
        terms = Terms(rules, first_to, Opening.DEALT if dealt else Opening.EMPTY, slip_limit)
        network = Network()
        self.host = self._make_host(terms, turn_seconds, IdRateLimit(self.time), network)
        self._enter(self.host, network)
        network.notices.append(Claimed(Hosting(GAME_ID, 1)))
        self.host.poll()

    def join(self, name="Bob", wait=0.25):
        token, network = self.random.randbytes(16).hex(), Network()
        guest = GuestSession(GAME_ID, name, token, network, self.time)
        self._enter(guest, network)
        self.links[guest] = None
        self.wait(wait)
        return guest

    def crash(self, guest):
        self.cut(guest)
        del self.links[guest], self._networks[guest]

    def cut(self, guest):
        """Whatever is on its way is lost, and both ends notice."""
        link = self.links[guest]
        far_end = link.wire.far_end
        for end in (link, far_end):
            end.wire.in_flight.clear()
            end.close()

    def change_address(self, seconds):
        """Every connection dies without a sign, and a new one is possible only after a while."""
        self._no_calls_until = max(self._no_calls_until, self.time.now + seconds)
        for pipe in self._pipes:
            pipe.is_dead = True
            pipe.in_flight.clear()

    def put_to_sleep(self, session, seconds, *, suspended=False):
        """A stopped process finds data and calls waiting. A suspended machine finds neither."""
        self._asleep_until[session] = self.time.now + seconds
        if suspended:
            self.change_address(seconds)

    def is_awake(self, session):
        return self._asleep_until.get(session, 0) <= self.time.now

    def forge(self, sender, guest, message):
        """Sends a message over the guest's link that the sender's session never would."""
        link = self.links[guest]
        (link if sender is guest else link.wire.far_end).send(message)
        self.wait()

    def play(self, guest, cells):
        for cell in cells:
            mover = self.host if self.host.match.to_move is self.host.side else guest
            if mover.match.must_pick:
                mover.choose(mover.match.position.oldest)
            mover.choose(int(cell))
            self.step()

    def heard(self, session, kind):
        return [event for event in self.events[session] if isinstance(event, kind)]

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
        for session in filter(self.is_awake, self._networks):
            session.poll()

    def _make_host(self, terms, turn_seconds, guesses, network):
        match = terms.match(Dealer(Random(1)))
        return HostSession(match, turn_seconds, "Ann", guesses, network, self.time)

    def _enter(self, session, network):
        self._networks[session] = network
        self.events[session] = []
        session.listen(self.events[session].append)
        session.match.listen(self.events[session].append)

    def _can_dial(self, guest):
        is_stopped = self._networks[guest].is_stopped or self._networks[self.host].is_stopped
        is_cut_off = self.weather.silent or self.time.now < self._no_calls_until
        return self.is_awake(guest) and not is_stopped and not is_cut_off

    def _dial(self, guest):
        up, down = Pipe(self, self.host), Pipe(self, guest)
        up.far_end = Link(down, self._networks[self.host].notices.append, self.time, dialled=False)
        down.far_end = Link(up, self._networks[guest].notices.append, self.time, dialled=True)
        self._pipes += [up, down]
        return down.far_end


def act_at_random(session, random):
    if session.match.result:
        session.offer(Offer.RESET if random.random() < 0.1 else Offer.NEXT_ROUND)
    elif random.random() < 0.02:
        session.resign()
    else:
        with suppress(Refused):
            session.choose(random.randint(1, 9))
