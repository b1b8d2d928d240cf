"""One end of a match, driven by the lines of a transcript. released/README.md has the format."""

import json
from contextlib import suppress

from game.engine import Rules, write_round
from game.match.events import RoundOver
from game.match.match import Match, Refused
from game.net.events import Failed, Hosting
from game.net.protocol.guest import GuestSession
from game.net.protocol.host import HostSession
from game.net.protocol.link import Link
from game.net.protocol.messages import Offer
from game.net.protocol.notices import Claimed
from game.net.rate_limits import IdRateLimit
from tests.net.simulation import Network

TICK = 0.25


class Wire:
    def __init__(self, number, log):
        self.number, self.log = number, log

    def write(self, data):
        self.log.append(f"> says {self.number} {data.decode().strip()}")

    def close(self):
        self.log.append(f"> closes {self.number}")


class Player:
    """`log` gets each line that `follow` is given, and after it all that the session did."""

    def __init__(self):
        self.log, self.links, self.now, self.network = [], {}, 0.0, Network()

    def follow(self, line):
        self.log.append(line)
        verb, _, rest = line.partition(" ")
        getattr(self, f"_{verb}")(*rest.split(" ", 1 if verb == "hears" else -1))
        self.session.poll()

    def _clock(self):
        return self.now

    def _hosts(self, rules, first_to, turn_seconds):
        match, guesses = Match(Rules(rules), json.loads(first_to)), IdRateLimit(self._clock)
        seconds = json.loads(turn_seconds)
        self._begin(HostSession(match, seconds, "Ann", guesses, self.network, self._clock))
        self.network.notices.append(Claimed(Hosting("0042", 27183)))

    def _joins(self, game_id, name, token):
        self._begin(GuestSession(game_id, name, token, self.network, self._clock))

    def _begin(self, session):
        self.session = session
        session.listen(self._note)
        session.match.listen(self._note)

    def _note(self, event):
        if isinstance(event, RoundOver):
            winner = event.winner.value if event.winner else "tie"
            self.log.append(f"> result {winner} {event.reason.value} {write_round(event.round)!r}")
        elif isinstance(event, Failed):
            self.log.append(f"> fails {event.reason.value}")

    def _opens(self, number):
        wire, dialled = Wire(number, self.log), isinstance(self.session, GuestSession)
        self.links[number] = Link(wire, self.network.notices.append, self._clock, dialled=dialled)

    def _hears(self, number, line):
        self.links[number].feed(line.encode() + b"\n")

    def _loses(self, number):
        self.links[number].close()

    def _waits(self, seconds):
        for _ in range(round(float(seconds) / TICK)):
            self.now += TICK
            for link in self.links.values():
                link.tick()
            self.session.poll()

    def _chooses(self, cell):
        with suppress(Refused):
            self.session.choose(int(cell))

    def _offers(self, offer):
        self.session.offer(Offer(offer))

    def _answers(self, answer):
        self.session.answer_seat_request(answer == "yes")

    def _does(self, what):
        getattr(self.session, "close" if what == "leave" else what)()
