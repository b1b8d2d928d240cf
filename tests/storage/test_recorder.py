"""A round counts once, and is in the history before anyone is told that it is over."""

import json

import pytest

from game.ai.opponent import Level
from game.engine import Rules, Side, read_round, write_round
from game.match.arcade import RunState
from game.match.events import Moved, Reason, RoundOver, RoundStarted
from game.match.match import Match, ModeName, Snapshot
from game.match.recording import SavedGame, Seating
from game.storage.recorder import Recorder
from game.storage.store import Store
from tests.storage.copies import for_two

LOCAL = Seating(ModeName.LOCAL)
COMPUTER = Seating(ModeName.COMPUTER, Side.X, Level.ROOKIE)
ARCADE = Seating(ModeName.ARCADE, Side.X, Level.ROOKIE)
RETRY = Seating(ModeName.RETRY, Side.X, Level.ROOKIE)
ONLINE = Seating(ModeName.ONLINE, Side.O, opponent="Ann")
X_WINS, O_WINS = "14253", "142596"

first_or_last = pytest.mark.parametrize(("seating", "kept"), [(LOCAL, O_WINS), (COMPUTER, X_WINS)])


class Game:
    """The least that a mode can be, launched on a folder with its recorder."""

    def __init__(self, folder, seating, *, resume=False, first_to=None, announce=None):
        self.store = folder and Store(folder)
        self.seating, self.match, self.heard = seating, Match(Rules.INFINITE, first_to), []
        resumed = self.store.saves.get(seating.mode) if resume else None
        self.recorder = Recorder(self, self.store, announce or self.heard.append, resumed)
        if resumed:
            self.match.restore(resumed.snapshot)
        else:
            self.match.start()

    def saved(self):
        match, mode = self.match, self.seating.mode
        if mode in (ModeName.ONLINE, ModeName.RETRY):
            return None
        if match.champion or not (match.round.moves or any(match.score.values())):
            return None
        if mode is ModeName.LOCAL:
            return for_two(match.snapshot())
        run = RunState() if mode is ModeName.ARCADE else None
        return SavedGame(mode, match.snapshot(), self.seating.level, run)

    def play(self, cells):
        for cell in cells:
            self.match.play(self.match.to_move, int(cell))
        return self

    def undo(self):
        self.match.go_back(self.match.round.after(len(self.match.round.moves) - 1))
        return self


def history(folder):
    return [stored.notation for stored in Store(folder).history.rounds()]


def saves(folder):
    return [write_round(game.snapshot.round) for game in Store(folder).saves.games()]


def test_each_event_is_announced_once_the_files_have_it(tmp_path):
    seen = []

    def look(event):
        seen.append((type(event), history(tmp_path), saves(tmp_path)))

    Game(tmp_path, LOCAL, announce=look).play(X_WINS)
    assert seen[:2] == [(RoundStarted, [], []), (Moved, [], ["1"])]
    assert seen[-2:] == [(Moved, [], ["1425"]), (RoundOver, [X_WINS], [X_WINS])]


@first_or_last
def test_a_round_that_is_undone_and_ended_again_counts_once(tmp_path, seating, kept):
    game = Game(tmp_path, seating).play(X_WINS).undo().play("96")
    assert (history(tmp_path), game.recorder.finished_rounds) == ([kept], 1)
    game.match.start()
    game.play(X_WINS)
    assert (history(tmp_path), game.recorder.finished_rounds) == ([kept, X_WINS], 2)


@first_or_last
def test_it_counts_once_across_quits(tmp_path, seating, kept):
    Game(tmp_path, seating).play(X_WINS)
    Game(tmp_path, seating, resume=True).undo()
    Game(tmp_path, seating, resume=True).play("96")
    assert history(tmp_path) == [kept]


@first_or_last
def test_a_finished_round_that_the_release_saved_counts_once(tmp_path, seating, kept):
    side = seating.side and seating.side.value
    ended = {"mode": seating.mode.value, "rules": "infinite", "level": "rookie", "moves": X_WINS}
    ended |= {"winner": "X", "reason": "line", "assisted": False, "version": 1}
    line = json.dumps(ended | {"date": "2026-03-01", "side": side, "slips": 0})
    (tmp_path / "history.jsonl").write_text(f"{line}\n{line}\n")
    board = {"score": {"X": 2, "O": 0}, "slips": {"X": 0, "O": 0}, "lifted": False}
    (tmp_path / "continue.json").write_text(json.dumps(ended | board))
    Game(tmp_path, seating, resume=True).undo()
    Game(tmp_path, seating, resume=True).play("96")
    assert history(tmp_path) == [X_WINS, kept]


def test_a_move_that_crosses_a_resignation_leaves_the_last_result(tmp_path):
    game = Game(tmp_path, ONLINE).play(O_WINS).undo()
    game.match.forfeit(Side.X, Reason.RESIGNED)
    (stored,) = Store(tmp_path).history.rounds()
    assert (stored.notation, stored.reason, stored.opponent) == ("14259", Reason.RESIGNED, "Ann")
    assert saves(tmp_path) == []


def test_a_save_stays_until_a_person_moves_in_another_match(tmp_path):
    Game(tmp_path, COMPUTER).play("12")
    game = Game(tmp_path, COMPUTER)
    game.match.start(Side.O)
    game.play("5").recorder.save()
    assert saves(tmp_path) == ["12"]
    game.play("9")
    assert saves(tmp_path) == ["O:59"]


def test_a_won_match_clears_only_its_own_save(tmp_path):
    Game(tmp_path, LOCAL).play("12")
    Game(tmp_path, COMPUTER, first_to=1).play(X_WINS)
    assert saves(tmp_path) == ["12"]


def test_a_life_lost_on_time_is_saved(tmp_path):
    Game(tmp_path, ARCADE).match.forfeit(Side.X, Reason.TIME)
    assert Store(tmp_path).saves.get(ModeName.ARCADE).snapshot.ended == (Side.O, Reason.TIME)


def test_a_change_that_is_no_event_is_saved_on_request(tmp_path):
    game = Game(tmp_path, LOCAL).play("1")
    game.match.assist()
    game.recorder.save()
    assert Store(tmp_path).saves.get(ModeName.LOCAL).snapshot.assisted


def test_each_retry_is_a_round_and_saves_nothing(tmp_path):
    game = Game(tmp_path, RETRY)
    for cells in ("3", "96"):
        game.match.restore(Snapshot(read_round("1425"), assisted=True))
        game.play(cells)
    assert (history(tmp_path), saves(tmp_path)) == ([X_WINS, O_WINS], [])


def test_with_no_store_it_still_counts_and_announces():
    game = Game(None, ONLINE).play(X_WINS).undo().play("96")
    assert (game.recorder.finished_rounds, game.heard[-1]) == (1, game.match.result)
