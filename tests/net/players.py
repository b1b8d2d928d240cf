"""Copies of the game with no window, wired as the window wires them, whatever joins them."""

import secrets
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from game.ai.deals import Dealer
from game.engine import Rules
from game.match.events import RoundOver
from game.match.modes.mode import Context
from game.match.party.state import TableState
from game.match.roster import Roster
from game.match.terms import Opening, Terms
from game.net.guest import Guest
from game.net.host import Host
from game.net.protocol.messages import VERSION, Hello
from game.storage import writer
from game.storage.recorder import Recorder
from game.storage.settings import Settings
from game.storage.store import Store
from game.table.hosted import HostedTable
from game.table.mode import TableMode
from tests.namespaces import PATIENCE

GAME_ID = "0042"
X_WINS = "14253"
SIX_MARKS = "275891"


class Copy:
    """`connect` is given the listener, and returns a `Host` or a `Guest`."""

    def __init__(self, connect, context, store, saved=None):
        self.events, self.store = [], store
        self.connection = connect(self.events.append)
        self.table, self.match = self.connection.table, self.connection.table.match
        self.mode = TableMode(self.table, context, saved)
        self.mode.connection = self.connection
        Recorder(self.mode, store, self.events.append, saved)
        self.mode.start()
        self.choose, self.update = self.mode.choose, self.mode.update

    @property
    def player(self):
        return self.table.viewer(self.mode.key)

    @property
    def failure(self):
        return self.connection.failure

    @property
    def names(self):
        return [each.name for each in self.table.roster.here]

    @property
    def offered(self):
        return {each.id: each for each in self.mode.commands() if not each.is_done}

    def press(self, id_, name=None):
        """With a `name`, the command that is about that player."""
        target = self.table.roster.named(name).id if name else None
        commands = (each for each in self.mode.commands() if each.id is id_)
        next(each for each in commands if target in (None, each.target)).run()

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def results(self):
        """As the events told them."""
        return [_outcome(event) for event in self.heard(RoundOver)]

    @property
    def history(self):
        """As the database has them."""
        writer.wait()
        return [_outcome(stored.outcome) for stored in self.store.records.history()]


def _outcome(result):
    return result.winner, result.reason, "".join(map(str, result.round.moves))


class Players(ExitStack):
    """A subclass carries the messages, and passes the time in `step`.

    With a `folder`, each copy has a database of its own there.
    """

    def __init__(self, folder=None, turn_seconds=0):
        super().__init__()
        self.copies = []  # that are running
        self._folder = folder
        settings = Settings(turn_clock=turn_seconds)
        self._context = Context(lambda: settings, Random(1), Dealer(Random(1)))

    def new_table(self, name, rules=Rules.INFINITE, first_to=None, party=None, **options):
        start = Opening.DEALT if options.pop("dealt", False) else Opening.EMPTY
        own = Roster.of([name]).players[0]
        state = TableState((own,), Terms(rules, first_to, start, **options), party, host=own.id)
        return HostedTable(state, self._context)

    def add_host(self, table, options, game_id, store=None, saved=None):
        return self._add(lambda announce: Host(table, options, announce, game_id), store, saved)

    def add_continued_host(self, stopped, options):
        """As Continue does, from nothing but the database."""
        writer.wait()
        saves = stopped.store.saves
        saved = saves.resume(stopped.match.id)
        table = HostedTable(saved.table, self._context, saved.snapshot)
        return self.add_host(table, options, None, stopped.store, saved)

    def add_guest(self, dial, name, game_id=GAME_ID, token=None, **fields):
        hello = Hello(VERSION, game_id, token or secrets.token_hex(16), name, **fields)
        guest = self._add(lambda announce: Guest(hello, dial, announce))
        guest.hello = hello
        return guest

    def quit(self, copy):
        """The others go on running while a guest waits for its last result."""
        self.copies.remove(copy)
        clock = SimpleNamespace(monotonic=self.now, sleep=lambda _: self.step())
        with patch("game.net.guest.time", clock):
            copy.mode.close()

    def until(self, condition):
        deadline = self.now() + PATIENCE
        while not condition():
            assert self.now() < deadline, [copy.events[-5:] for copy in self.copies]
            self.step()

    def agree(self, *copies):
        """Waits until these copies, or all, show the same step of the same round."""

        def shown(copy):
            match = copy.match
            return copy.table.state.step, match.round, match.result, tuple(match.score.values())

        self.until(lambda: len({shown(copy) for copy in copies or self.copies}) == 1)

    def move(self, cell):
        """By whoever's turn it is, and without waiting for anyone to hear of it."""
        mover = next(
            each for each in self.copies if each.player and each.player == each.table.mover
        )
        if mover.match.must_pick:
            mover.choose(mover.match.position.oldest)
        mover.choose(int(cell))

    def play(self, cells, *copies):
        for cell in cells:
            self.move(cell)
            self.agree(*copies)

    def _add(self, connect, store=None, saved=None):
        if self._folder and not store:
            store = Store(self._folder / secrets.token_hex(4))
            self.callback(store.close)
        self.copies.append(Copy(connect, self._context, store, saved))
        return self.copies[-1]
