"""The game's own server on loopback, showing whatever page a test gives it."""

import threading
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from game.engine import Rules
from game.match.modes.mode import CommandId
from game.match.names import MAX_PLAYERS
from game.match.roster import MAX_PEOPLE
from game.net.events import Hosting
from game.net.transport import discovery
from game.table.attendance import PATIENCE
from game.table.table import SCREEN
from tests.net.loopback import Loopback
from tests.table.evening import KNOCKOUT, OPENER_LOSES, Evening

LONG_ROUND = "2758913675421"  # the opener wins, after marks have left
STEP = 0.02


class ScriptedHost:
    def __init__(self, page):
        self.page = page
        self.acts = []
        self.answer = None  # the page to show after the next act
        self._lock = threading.RLock()
        self._is_closed = threading.Event()
        self._net = Loopback()
        with patch.object(discovery, "CLAIM_SECONDS", 0.01):
            host = self._net.host()
        self.url = host.heard(Hosting)[0].url
        self._phones = host.connection._phones
        self._phones._pages.make = lambda key, tips: self.page
        self._phones._obey = self._obey
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def _run(self):
        while not self._is_closed.wait(STEP):
            with self._lock:
                self._phones._shown = None  # so that every page is made again
                self._net.step()

    def _obey(self, phone, order):
        if order.id:
            self.acts.append(order)
            self.page, self.answer = self.answer or self.page, None

    @contextmanager
    def stalled(self):
        """Messages are taken meanwhile, but nothing comes of them yet."""
        with self._lock:
            yield

    def close(self):
        if not self._is_closed.is_set():
            self._is_closed.set()
            self._thread.join()
            self._net.close()


def moments(names, language=None):
    """Each kind of page at its fullest, by name, as real tables of these players send them."""
    pages = {}
    for play in (_endless_party, _knockout, _duel):
        with TemporaryDirectory() as folder, Evening(Path(folder)) as evening:
            pages |= play(evening, names, language)
    return pages


def _start(evening, names, language):
    phones = [evening.phone(name, language=language) for name in names]
    phones[0].press("start")
    return phones


def _endless_party(evening, names, language):
    leader, second, third, *_, last = _start(evening.open_lobby(first_to=None), names, language)
    third.press("guess", "O")
    last.press("guess", "X")
    evening.play(LONG_ROUND[:6])
    pages = {"turn": leader.page}
    evening.play(LONG_ROUND[6:])
    last.press("guess", "X")
    pages |= {"won": leader.page, "lost": second.page, "up": third.page, "waiting": last.page}
    third.lock()
    pages["ready"] = leader.press("ready").page
    evening.wait(PATIENCE + 1)
    pages["overdue"] = leader.page
    third.unlock()
    evening.play(OPENER_LOSES)
    return pages | {"champion": leader.press("finish").page, "end": last.page}


def _knockout(evening, names, language):
    evening.open_lobby(KNOCKOUT, 1, rules=Rules.MEMORY, clock=60, slip_limit=1)
    leader, second, *_, last = _start(evening, names, language)
    leader.press("helper_on", names[0])
    evening.play("14259")
    pages = {"passed-up": leader.page}
    evening.play("9718")
    pages["stopped"] = leader.page
    evening.play("87")
    pages |= {"slips": second.page, "bracket": last.page}
    for number in range(MAX_PEOPLE - len(names) if len(names) == MAX_PLAYERS else 0):
        evening.phone(f"Guest {number}")
    last.lock()
    newcomer = evening.phone(token="new", language=language)
    pages["door"] = newcomer.page
    pages["asking"] = newcomer.join(names[-1]).page
    pages["asked"] = leader.page
    evening.table.press(SCREEN, CommandId.LOBBY)
    evening.wait()
    return pages | {"lobby": leader.page, "in": second.page}


def _duel(evening, names, language):
    winner, loser = _start(evening.open_lobby(first_to=1), names[:2], language)
    evening.play(LONG_ROUND)
    return {"duel": winner.press("rematch").page, "offer": loser.page}
