"""A copy of the game with no window: the real modes and recorder, on a folder."""

from random import Random

from game.ai.deals import Dealer
from game.ai.opponent import Level
from game.engine import Rules, Side
from game.match.couch.evening import Evening
from game.match.match import ModeName, Snapshot
from game.match.modes.arcade import ArcadeMode
from game.match.modes.computer import ComputerMode
from game.match.modes.mode import Context
from game.match.party import PartyFormat
from game.match.party.state import CouchState, Tally
from game.match.party.stays_on import StaysOn
from game.match.recording import SavedGame
from game.match.roster import Player, Roster
from game.match.terms import Terms
from game.storage.recorder import Recorder
from game.storage.store import Store

OPENER_WINS, OPENER_LOSES = "14253", "142596"


def for_two(snapshot: Snapshot):
    """A saved match between two players who gave no names."""
    players = Player("X", number=1), Player("O", number=2)
    party = StaysOn(("X", "O"), snapshot.first_to, dict(zip("XO", snapshot.score, strict=True)))
    couch = CouchState(players, PartyFormat.STAYS_ON, party.pair, Tally(party))
    return SavedGame(ModeName.LOCAL, snapshot, couch=couch)


class Copy:
    def __init__(self, folder):
        self.store = store = Store(folder)
        random = Random(1)
        self._context = Context(
            lambda: store.settings, random, Dealer(random), store.progress.ratings
        )

    def couch(self, *names, first_to=None, party=PartyFormat.STAYS_ON):
        self.roster = Roster.of(names)
        terms = Terms(Rules.INFINITE, first_to)
        return self._begin(Evening(self.roster, terms, party, self._context).start())

    def computer(self, level=Level.ADAPTIVE, first_to=None):
        return self._begin(ComputerMode(Terms(Rules.INFINITE, first_to), level, self._context))

    def arcade(self):
        return self._begin(ArcadeMode("Ann", self._context.random))

    def resume(self):
        saved, context = self.store.saves.games()[0], self._context
        terms = Terms.of(saved.snapshot)
        if saved.couch:
            self.roster = Roster(saved.couch.everyone)
            evening = Evening(self.roster, terms, saved.couch.format, context)
            return self._begin(evening.resume(saved))
        if saved.arcade:
            return self._begin(ArcadeMode("Ann", context.random, saved))
        return self._begin(ComputerMode(terms, saved.level, context, saved))

    def play(self, cells):
        """For both sides, the computer's too."""
        for cell in cells:
            self.match.play(self.match.to_move, int(cell))
        return self

    def win(self, sides):
        for side in sides:
            if self.match.result:
                self.press("next")
            self.play(OPENER_WINS if self.match.to_move is Side(side) else OPENER_LOSES)
        return self

    def press(self, *ids):
        for id_ in ids:
            next(command for command in self.mode.commands() if command.key == id_).run()
        return self

    def close(self):
        """As the router and the app do."""
        self.mode.close()
        if self.match.result is None:
            self._recorder.save()
        self.store.close()

    def _begin(self, mode):
        self.mode, self.match = mode, mode.match
        self._recorder = Recorder(mode, self.store, lambda event: None, mode.resumed)
        mode.start()
        return self
