"""A copy of the game with no window: the real modes and recorder, on a folder."""

from random import Random
from secrets import token_hex

from game.ai.deals import Dealer
from game.ai.opponent import Level, best_moves
from game.arcade.mode import ArcadeMode
from game.engine import Rules, Side, read_round, write_round
from game.match.events import Reason, RoundOver
from game.match.match import ModeName
from game.match.modes.mode import Context
from game.match.party import PartyFormat
from game.match.party.state import TableState
from game.match.recording import FinishedRound, RunState, Seating
from game.match.roster import Player, Roster
from game.match.terms import Terms
from game.storage.recorder import Recorder
from game.storage.store import Store
from game.table.hosted import HostedTable
from game.table.mode import TableMode
from game.training.computer import ComputerMode

ALL = range(1000)
OPENER_WINS, OPENER_LOSES = "14253", "142596"


def finished(notation, seating, id_=None, match_id=None, rules=Rules.INFINITE, **more):
    """A round that ended on the board, as a match of its own unless `match_id` is given."""
    round_ = read_round(notation, rules)
    winner = round_.position.winner
    result = RoundOver(round_, winner, Reason.LINE if winner else Reason.FULL, more.pop("dealt", 0))
    score = more.pop("score", (int(winner is Side.X), int(winner is Side.O)))
    return FinishedRound(
        id_ or token_hex(), match_id or token_hex(), result, seating, score, **more
    )


def on_couch(x, o):
    return Seating(ModeName.LOCAL, (Player("", x), Player("", o, number=2)))


def online(x, o, side=Side.X):
    return on_couch(x, o)._replace(mode=ModeName.ONLINE, side=side)


def rate(store, results, rules=Rules.INFINITE):
    """Rounds against the adaptive level: 1 for each that is won, and 0 for each that is lost."""
    seating = Seating.solo(ModeName.COMPUTER, store.settings.x_name, Level.ADAPTIVE)
    for result in results:
        store.record(finished(OPENER_WINS if int(result) else OPENER_LOSES, seating, rules=rules))


def add_score(store, initials, score, stage=1, won=False):
    store.end_run(RunState(stage, score=score, id=token_hex(), won=won), "Player 1", initials)


def history(folder):
    return [stored.notation for stored in Store(folder).records.history()]


def saved_moves(folder):
    return [write_round(game.snapshot.round) for game in Store(folder).saves.games()]


def cards(folder):
    people = Store(folder).records.people(ALL)
    return {player.recorded_name: card for player, card in people}


def matches(folder):
    """Oldest first."""
    return Store(folder).records.matches(ALL)[::-1]


def standings(match):
    return [(player.recorded_name, wins) for player, wins, _place in match.party]


class Copy:
    def __init__(self, folder):
        self.store = store = Store(folder)
        self.heard, random = [], Random(1)
        self._context = Context(
            lambda: store.settings,
            random,
            Dealer(random),
            lambda name, rules: store.progress(name).ratings(rules),
        )

    def couch(self, *names, first_to=None, party=PartyFormat.STAYS_ON):
        state = TableState(tuple(Roster.of(names).players), Terms(Rules.INFINITE, first_to), party)
        return self._at_table(state)

    def computer(self, level=Level.ADAPTIVE, first_to=None):
        return self._begin(ComputerMode(Terms(Rules.INFINITE, first_to), level, self._context))

    def arcade(self):
        return self._begin(ArcadeMode("Ann", self._context.random))

    def resume(self, index=0):
        saves, context = self.store.saves, self._context
        saved = saves.resume(saves.games()[index].snapshot.id)
        terms = Terms.of(saved.snapshot)
        if saved.table:
            return self._at_table(saved.table, saved)
        if saved.arcade:
            return self._begin(ArcadeMode(saved.owner, context.random, saved))
        return self._begin(ComputerMode(terms, saved.level, context, saved))

    def play(self, cells):
        """For both sides, the computer's too."""
        for cell in cells:
            self.match.play(self.match.to_move, int(cell))
        return self

    def win(self, sides):
        for side in sides:
            if self.match.result:
                self.press("next" if self._offers("next") else "rematch")
            self.play(OPENER_WINS if self.match.to_move is Side(side) else OPENER_LOSES)
        return self

    def clear_stage(self):
        """The computer moves by itself, and the player makes the best moves."""
        while self.match.result is None:
            self.mode.update(0.1)
            if self.mode.run.referee.person_to_move and not self.mode.run.count_in:
                self.play([best_moves(self.match.position)[0]])
        assert self.mode.run.stage_cleared
        return self

    def leave(self, name):
        self.roster.leave(self.roster.named(name).id)
        return self

    def rename(self, name, becomes):
        """At the table."""
        self.roster.rename(self.roster.named(name).id, becomes)
        return self

    def press(self, *ids):
        for id_ in ids:
            next(command for command in self.mode.commands() if command.key == id_).run()
        return self

    def _offers(self, id_):
        return any(command.key == id_ for command in self.mode.commands())

    def close(self):
        """As the router and the app do."""
        self.mode.close()
        if self.match.result is None:
            self._recorder.save()
        self.store.close()

    def _at_table(self, state, saved=None):
        table = HostedTable(state, self._context, saved and saved.snapshot)
        self.roster = table.roster
        return self._begin(TableMode(table, self._context, saved))

    def _begin(self, mode):
        self.mode, self.match = mode, mode.match
        self._recorder = Recorder(mode, self.store, self.heard.append, mode.resumed)
        mode.start()
        return self
