import json
import os
from datetime import date
from itertools import permutations
from random import Random

import pytest

from game.ai.opponent import Level
from game.ai.puzzles import draw_puzzle
from game.engine import Rules, Side, read_round
from game.match.arcade import RunState
from game.match.daily import DailyEntry
from game.match.events import Reason
from game.match.match import ModeName, Snapshot
from game.match.recording import SavedGame
from game.storage.store import Store
from tests.storage.copies import for_two

GAMES = [
    for_two(Snapshot(read_round(""))),
    SavedGame(
        ModeName.COMPUTER,
        Snapshot(read_round("O:275891", Rules.MEMORY), 3, (2, 1), (4, 0), True, True),
        Level.SHARP,
        opening_ceded=True,
        round_id="5eed",
    ),
    for_two(Snapshot(read_round("14253"), 2, (1, 0), ended=(Side.X, Reason.LINE))),
    for_two(Snapshot(read_round("123546879", Rules.CLASSIC), ended=(None, Reason.FULL))),
    SavedGame(
        ModeName.ARCADE,
        Snapshot(read_round("12"), ended=(Side.O, Reason.TIME)),
        arcade=RunState(3, 0, 900, settled=True),
    ),
]


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_game_is_offered_until_it_is_cleared(tmp_path, game):
    Store(tmp_path).saves.save(game)
    store = Store(tmp_path)
    assert store.saves.games()[0] == game
    store.saves.clear(game.slot)
    assert (Store(tmp_path).saves.games(), store.take_notices()) == ([], [])


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": "11"},
        {"mode": "online"},
        {"mode": "computer", "level": None},
        {"first_to": 0},
        {"score": [1, 1]},
        {"winner": "X"},
        {"arcade": None},
        {"arcade": {"stage": 2}},
        {"arcade": {"stage": 11, "lives": 1, "score": 0, "settled": False, "turn_ms": 0}},
    ],
)
@pytest.mark.parametrize("read_first", [True, False])
def test_a_damaged_saved_game_is_set_aside(v1, damage, read_first):
    (v1 / "arcade.json").replace(v1 / "continue.json")  # the sample with every field
    text = json.dumps(json.loads((v1 / "continue.json").read_text()) | damage)
    (v1 / "continue.json").write_text(text)
    store = Store(v1)
    if read_first:
        assert store.saves.games() == []
    store.saves.save(GAMES[0])
    assert (v1 / "continue.json.unreadable-1").read_text() == text
    assert (store.saves.games()[0], len(store.take_notices())) == (GAMES[0], 1)


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        ("snapshot", {"round": "11"}),
        ("snapshot", {"first_to": 0}),
        ("snapshot", {"first_to": 1, "score": [2, 0]}),
        ("snapshot", {"slips": [-1, 0]}),
        ("snapshot", {"ended": ["X", "line"]}),
        ("snapshot", {"deal": [2, 1]}),
        ("snapshot", {"deal": [1, 2, 0]}),
        ("snapshot", {"rounds": [{"moves": "1", "winner": "X", "reason": "line"}]}),
        ("snapshot", {"id": "\ud800"}),
        ("arcade", {"stage": 11}),
        ("arcade", {"lives": -1}),
        ("", {"mode": "online"}),
        ("", {"mode": "local"}),
        ("", {"arcade": None}),
        ("", {"snapshot": []}),
    ],
)
def test_a_damaged_save_of_version_2_is_set_aside(tmp_path, part, damage):
    Store(tmp_path).saves.save(GAMES[4])
    path = tmp_path / "save-arcade.json"
    file = json.loads(path.read_text())
    (file["game"][part] if part else file["game"]).update(damage)
    path.write_text(json.dumps(file))
    store = Store(tmp_path)
    assert (store.saves.games(), len(store.take_notices())) == ([], 1)
    assert json.loads((tmp_path / "save-arcade.json.unreadable-1").read_text()) == file


@pytest.mark.parametrize("order", list(permutations([GAMES[0], GAMES[1], GAMES[4]])))
def test_each_mode_keeps_its_own_save_and_the_last_played_comes_first(tmp_path, order):
    for game in [*order, *order[:2]]:
        for path in tmp_path.iterdir():  # a minute passes
            os.utime(path, (0, path.stat().st_mtime - 60))
        Store(tmp_path).saves.save(game)
    assert Store(tmp_path).saves.games() == [order[1], order[0], order[2]]
    Store(tmp_path).saves.clear(order[0].slot)
    assert Store(tmp_path).saves.games() == [order[1], order[2]]


@pytest.mark.parametrize(("mode", "game"), [("local", GAMES[1]), ("computer", GAMES[0])])
def test_a_released_save_outlasts_a_match_of_the_other_mode(v1, mode, game):
    path = v1 / "continue.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"mode": mode}))
    saves = Store(v1).saves
    released = saves.get(ModeName(mode))
    saves.save(game)
    saves.clear(game.slot)
    assert Store(v1).saves.get(ModeName(mode)) == released is not None


def test_a_released_save_gives_way_to_the_next_of_its_slot(v1):
    Store(v1).saves.save(GAMES[1])
    Store(v1).saves.clear(GAMES[1].slot)
    assert [game.mode for game in Store(v1).saves.games()] == [ModeName.ARCADE]


def test_the_table_keeps_the_best_ten_and_a_tie_ranks_below(tmp_path):
    progress = Store(tmp_path).progress
    assert not progress.qualifies(0)
    assert [progress.add_high_score("AAA", 100 * n, n) for n in range(1, 11)] == [0] * 10
    assert (progress.qualifies(100), progress.qualifies(101)) == (False, True)
    assert Store(tmp_path).progress.add_high_score("NEW", 900, 4) == 2
    table = progress.top_ten()
    assert [entry.score for entry in table] == [1000, 900, *range(900, 100, -100)]
    assert (table[2].initials, table[2].stage) == ("NEW", 4)


def test_a_run_is_listed_once_with_its_best_score(tmp_path):
    one, other = Store(tmp_path).progress, Store(tmp_path).progress
    one.add_high_score("TOP", 900, 10, won=True, run_id="a")
    ranks = [each.add_high_score("ANN", 500, 3, run_id="b") for each in (one, other)]
    assert (ranks, len(one.top_ten())) == ([1, 1], 2)
    assert other.add_high_score("BOB", 950, 10, run_id="b") == 0
    listed = [(entry.initials, entry.won) for entry in Store(tmp_path).progress.top_ten()]
    assert listed == [("BOB", False), ("TOP", True)]


def test_a_failed_puzzle_ends_the_streak_and_is_still_seen(tmp_path):
    progress = Store(tmp_path).progress
    puzzles = [draw_puzzle(streak, (), Random(streak)) for streak in range(4)]
    assert progress.puzzles().streak == 0
    for puzzle, solved in zip(puzzles, [True, True, False, True], strict=True):
        Store(tmp_path).progress.record_puzzle(puzzle, solved)
    now = progress.puzzles()
    assert (now.streak, now.best_streak) == (1, 2)
    assert set(now.seen) == {puzzle.key for puzzle in puzzles}


def test_a_daily_puzzle_is_solved_for_its_day_alone(tmp_path):
    Store(tmp_path).progress.record_daily(date(2026, 5, 1), DailyEntry.SOLVED)
    now = Store(tmp_path).progress.puzzles()
    assert (now.dailies.on(date(2026, 5, 1)).solved, now.dailies.on(date(2026, 5, 2)).solved) == (
        True,
        False,
    )
    assert now.streak == 0


def test_stored_ratings_open(v1_1):
    progress = Store(v1_1).progress
    assert progress.ratings(Rules.INFINITE).past == (900, 1060, 932)
    assert progress.ratings(Rules.MEMORY).past == (900, 740)


def test_daily_puzzles_open_with_and_without_their_tries(v1_1):
    store = Store(v1_1)
    dailies = store.progress.puzzles().dailies
    verdicts = [dailies.on(date(2026, 3, day)).verdict for day in (1, 2, 3)]
    assert verdicts == ["Solved", "Solved in 2 tries", "Given up after 1 try"]
    assert (dailies.days_in_a_row(date(2026, 3, 2)), store.take_notices()) == (2, [])
