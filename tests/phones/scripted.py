"""The game's own server on loopback, showing whatever page a test gives it."""

import threading
from contextlib import contextmanager

from game.engine import Rules
from game.match.modes.mode import CommandId
from game.match.names import MAX_PLAYERS
from game.match.party import PartyFormat
from game.match.roster import MAX_PEOPLE
from game.net.options import uptime
from game.net.phones.room import Room
from game.net.rate_limits import IdRateLimit
from game.table.attendance import PATIENCE
from game.table.table import SCREEN
from tests.desktop import eventually
from tests.phones.simulation import GAME_ID, LONG_ROUND, OPENER_LOSES, party

STEP = 0.02


class ScriptedHost:
    def __init__(self, page):
        self.page = page
        self.acts = []
        self.answer = None  # the page to show after the next act
        self._lock = threading.RLock()
        self._is_closed = threading.Event()
        self._room = Room("127.0.0.1", IdRateLimit(uptime))
        self._room.open(GAME_ID)
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        self.url = eventually(lambda: self._room.url)

    def _run(self):
        while not self._is_closed.wait(STEP):
            with self._lock:
                for _, act in self._room.poll(STEP):
                    self.acts.append(act)
                    self.page, self.answer = self.answer or self.page, None
                for phone in self._room.phones:
                    phone.is_member = True
                self._room.show(lambda _: self.page)
                self._room.flush()

    @contextmanager
    def stalled(self):
        """Messages are taken meanwhile, but nothing comes of them yet."""
        with self._lock:
            yield

    def close(self, farewell="The game is closed."):
        if not self._is_closed.is_set():
            self._is_closed.set()
            self._thread.join()
            self._room.close(farewell)
            assert self._room.wait_closed(30)


def moments(names, language=None):
    """Each kind of page at its fullest, by name, as real tables of these players send them."""
    return _endless_party(names, language) | _knockout(names, language) | _duel(names, language)


def _endless_party(names, language):
    world, leader, second, third, *_, last = party(names, language=language)
    third.guess("O")
    last.guess("X")
    world.play(LONG_ROUND[:6])
    pages = {"turn": leader.page}
    world.play(LONG_ROUND[6:])
    last.guess("X")
    pages |= {"won": leader.page, "lost": second.page, "up": third.page, "waiting": last.page}
    leader.press("ready")
    third.lock()
    pages["ready"] = leader.page
    world.wait(PATIENCE + 1)
    pages["overdue"] = leader.page
    third.open()
    world.play(OPENER_LOSES)
    leader.press("finish")
    return pages | {"champion": leader.page, "end": last.page}


def _knockout(names, language):
    options = {"clock": 60, "slip_limit": 1, "language": language}
    world, leader, second, *_, last = party(names, PartyFormat.KNOCKOUT, Rules.MEMORY, **options)
    leader.press("helper_on", names[0])
    world.play("1425")
    leader.tap(9)
    pages = {"passed-up": leader.page}
    world.play("97")
    leader.tap(1)
    leader.tap(8)
    pages["stopped"] = leader.page
    leader.tap(8)
    second.tap(7)
    pages |= {"slips": second.page, "bracket": last.page}
    for number in range(MAX_PEOPLE - len(names) if len(names) == MAX_PLAYERS else 0):
        world.phone(f"Guest {number}")
    last.lock()
    pages["door"] = world.visitor(language).page
    pages["asking"] = world.phone(names[-1], language).page
    pages["asked"] = leader.page
    world.table.press(SCREEN, CommandId.LOBBY)
    world.press("refuse")
    return pages | {"lobby": leader.page, "in": second.page}


def _duel(names, language):
    world, winner, loser = party(names[:2], first_to=1, language=language)
    world.play(LONG_ROUND)
    winner.press("rematch")
    return {"duel": winner.page, "offer": loser.page}
