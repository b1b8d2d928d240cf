"""The first launch imports what 1.0, 1.1 and 1.2 stored."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.match.match import ModeName
from game.storage import disk
from game.storage.earlier import importer
from game.storage.store import Store
from tests.storage.conftest import FOLDERS, SAMPLES, copy_sample
from tests.storage.copies import Copy, cards, history, matches, saved_moves
from tests.storage.trouble import contents, read_only, refusal, room_for

ROOT = Path(__file__).parents[2]
V1_ROUNDS = ["2758913675421", "O:123546879", "2758", "14253"]


def edit_line(path, number, edit):
    lines = path.read_bytes().split(b"\n")
    lines[number - 1] = edit(lines[number - 1])
    path.write_bytes(b"\n".join(lines))


@pytest.mark.parametrize("sample", [each for each in FOLDERS if each.startswith("v1")])
def test_the_files_are_moved_unchanged(sample, tmp_path):
    before = contents(copy_sample(sample, tmp_path))
    Store(tmp_path).close()
    left = {"records.db", "backup.db", "imported", *{"settings.ini"} & set(before)}
    assert {path.name for path in tmp_path.iterdir()} == left
    before.pop("settings.ini", None)
    assert contents(tmp_path / "imported") == before


def test_a_resumed_party_has_its_earlier_rounds_for_the_awards(v1_2):
    games = Store(v1_2).saves.games()
    game = Copy(v1_2).resume([each.is_party for each in games].index(True))
    (played,) = game.match.rounds
    assert [game.roster[id_].name for id_ in played.players] == ["Ann", "Bob"]
    assert game.roster.named("Zoë").key == "5f1c0a9be37d4c22"


def test_a_run_keeps_its_turn_and_has_no_slip_limit_under_infinite(v1):
    saved = Store(v1).saves.latest(ModeName.ARCADE)
    assert (saved.snapshot.slips, saved.snapshot.lifted, saved.arcade.turn_ms) == (
        (2, 0),
        True,
        4200,
    )
    edited = json.loads((SAMPLES / "v1" / "arcade.json").read_text())
    edited |= {"rules": "infinite", "lifted": False, "slip_limit": 3}
    (v1 / "arcade.json").write_text(json.dumps(edited))
    assert Store(v1).saves.latest().snapshot.slip_limit is None


def test_an_old_and_a_new_save_of_one_slot_are_both_kept(v1_2):
    for name in ("arcade.json", "continue.json"):
        shutil.copy(SAMPLES / "v1" / name, v1_2)
    assert sorted(saved_moves(v1_2)) == ["", "14253", "275891", "5", "O:5", "O:51"]


@pytest.mark.parametrize(("mode", "kept"), [("local", "142596"), ("computer", "14253")])
def test_a_finished_round_that_1_0_saved_counts_once_when_it_is_undone(tmp_path, mode, kept):
    ended = {"mode": mode, "rules": "infinite", "moves": "14253", "winner": "X", "reason": "line"}
    ended |= {"level": "rookie", "side": "X"} if mode == "computer" else {}
    ended |= {"assisted": False}
    line = json.dumps(ended | {"date": "2026-03-01", "slips": 0})
    (tmp_path / "history.jsonl").write_text(f"{line}\n{line}\n")
    board = {"score": {"X": 2, "O": 0}, "slips": {"X": 0, "O": 0}, "lifted": False}
    (tmp_path / "continue.json").write_text(json.dumps(ended | board))
    Copy(tmp_path).resume().press("undo")
    Copy(tmp_path).resume().play("96")
    assert history(tmp_path) == ["14253", kept]
    assert cards(tmp_path)["Player 1"][:2] == (1, 1)


def test_a_days_rounds_of_1_0_stand_for_a_match(v1):
    last = (v1 / "history.jsonl").read_text().splitlines()[-1]
    with (v1 / "history.jsonl").open("a") as file:
        print(last, last.replace("2026-03", "2026-04"), sep="\n", file=file)
    assert [sum(match.last.score) for match in matches(v1)] == [1, 0, 1, 2, 1]


def test_files_that_a_kill_left_in_place_are_not_imported_twice(v1, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(importer.Importer, "move_files", lambda self: None)
        Copy(v1).resume().close()
    with (v1 / "history.jsonl").open("a") as file:  # as if 1.0 had been played again
        print((v1 / "history.jsonl").read_text().splitlines()[-1], file=file)
    store = Store(v1)
    assert history(v1) == [*V1_ROUNDS, "14253"]
    assert (store.saves.count(), len(store.top_ten())) == (2, 2)
    assert (store.progress().puzzles().seen.total(), list(v1.glob("*.json*"))) == (4, [])


@pytest.mark.slow
@pytest.mark.parametrize("step", ["progress.add_puzzle", "saves.put", "disk.rename"])
def test_a_kill_during_the_import_loses_and_doubles_nothing(v1, step):
    program = (
        "import os, sys, pathlib; from game.storage import disk, progress, saves, store;"
        f"real = {step}; {step} = lambda *given: (real(*given), os._exit(9));"
        "store.Store(pathlib.Path(sys.argv[1])).close()"
    )
    assert subprocess.run([sys.executable, "-c", program, v1], cwd=ROOT).returncode == 9
    store = Store(v1)
    assert (history(v1), store.saves.count(), len(store.top_ten())) == (V1_ROUNDS, 2, 2)
    assert (store.progress().puzzles().seen.total(), store.take_notices()) == (4, [])


@pytest.mark.parametrize("room", [0, 40_000])
def test_on_a_full_disk_the_files_stay_and_are_imported_once_there_is_room(v1, room):
    before = contents(v1)
    with room_for(room):
        game = Copy(v1).couch("Ann", "Bob").win("X")
        assert len(game.store.records.history()) == 5
    assert contents(v1).items() >= before.items()
    game.close()
    assert (history(v1), len(game.store.take_notices())) == ([*V1_ROUNDS, "14253"], 1)
    assert not list(v1.glob("*.json*"))


def test_a_read_only_folder_is_played_from_and_gets_one_notice(v1):
    before = contents(v1)
    with read_only(v1):
        store = Store(v1)
        store.change(x_name="Changed")
        assert (len(store.records.history()), store.saves.count()) == (4, 2)
        store.close()
    assert (len(store.take_notices()), contents(v1)) == (1, before)


def test_a_file_that_cannot_be_moved_is_moved_at_the_next_launch(v1, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(disk, "rename", refusal(PermissionError(13, "Permission denied")))
        assert history(v1) == V1_ROUNDS
    assert (history(v1), list(v1.glob("*.json*"))) == (V1_ROUNDS, [])


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda line: line[:40], "not a JSON object"),
        (lambda line: b"\xff\xfe\x81" + line, "not a JSON object"),
        (lambda line: b"[" * 100_000, "not a JSON object"),
        (lambda line: line.replace(b"O:123", b"O:113"), "move 2: cell 1 is taken"),
        (lambda line: line.replace(b'"full"', b'"line"'), "result"),
        (lambda line: line.replace(b'"local"', b"[]"), "mode"),
        (lambda line: line.replace(b"2026-03", b"2026-13"), "date"),
        (lambda line: line.replace(b'"slips": 0', b'"slips": -1'), "slips"),
    ],
)
def test_a_damaged_line_is_named_and_skipped(v1, edit, cause):
    edit_line(v1 / "history.jsonl", 3, edit)
    store = Store(v1)
    assert history(v1) == [V1_ROUNDS[0], *V1_ROUNDS[2:]]
    (notice,) = store.take_notices()
    assert "line 3" in notice and cause in notice


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("names", {"used": ["Cy", 5]}),
        ("names", {"date": "2030-01-01", "name": " ", "becomes": "Di"}),
        ("scores", {"date": "2026-03-01", "initials": "AAA", "score": -1, "stage": 1}),
        ("puzzles", {"daily": "March"}),
        ("puzzles", {"version": 1, "moves": "5"}),
        ("ratings", {"rules": "memory", "rating": 9999}),
        ("deals", {"deal": [0]}),
        ("tips", {"tip": "other"}),
    ],
)
def test_a_damaged_line_of_any_other_file_is_named(tmp_path, name, line):
    header = {"format": name, "version": 1}
    (tmp_path / f"{name}.jsonl").write_text(f"{json.dumps(header)}\n{json.dumps(line)}\n")
    store = Store(tmp_path)
    store.close()
    assert [f"{name}.jsonl: skipped damaged line 2" in each for each in store.take_notices()] == [
        True
    ]


@pytest.mark.parametrize(("start", "end"), [(0, 1), (2, 3), (0, 30)])
def test_a_damaged_header_loses_no_round(v1, start, end):
    edit_line(v1 / "history.jsonl", 1, lambda line: line[:start] + bytes(end - start) + line[end:])
    assert history(v1) == V1_ROUNDS


def test_a_line_written_by_hand_needs_no_checksum(v1):
    line = {"date": "1969-12-31", "mode": "local", "rules": "infinite", "moves": "O:14253"}
    line |= {"winner": "O", "reason": "line", "assisted": False, "slips": 0.0}
    edit_line(v1 / "history.jsonl", 2, lambda _: json.dumps(line).encode())
    assert history(v1) == ["O:14253", *V1_ROUNDS[1:]]


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editors_encoding_and_line_ends_change_nothing(v1_2, encoding, newline):
    for path in v1_2.glob("*.json*"):
        path.write_bytes(path.read_text("utf-8").replace("\n", newline).encode(encoding))
    store = Store(v1_2)
    assert (store.saves.count(), list(cards(v1_2))) == (4, ["Ann", "Bob", "Zoë"])
    assert store.take_notices() == []


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("save-computer.json", None, ""),
        ("save-computer.json", '"O:5"', '"O:55"'),
        ("save-computer.json", '"adaptive"', "null"),
        ("save-computer.json", '"score": [1, 0]', '"score": [3, 0]'),
        ("save-arcade.json", '"stage": 2', '"stage": 11'),
        ("save-party.json", '"x": "f93bc3aa"', '"x": "stranger"'),
        ("save-party.json", '"x": "f93bc3aa"', '"x": "0514b1fd"'),
        ("save-party.json", '"score": [1, 0]', '"score": [1, 1]'),
        ("save-party.json", '"first_to": 1, "gone"', '"first_to": 2, "gone"'),
        ("save-party.json", '"Dan"', '"\\ud800"'),
    ],
)
def test_a_damaged_save_is_named_and_kept_and_the_others_are_imported(v1_2, name, old, new):
    text = (v1_2 / name).read_text("utf-8")
    (v1_2 / name).write_text(text.replace(old, new) if old else new, "utf-8")
    store = Store(v1_2)
    assert store.saves.count() == 3
    assert [f"imported/{name}" in notice for notice in store.take_notices()] == [True]
    assert (v1_2 / "imported" / name).exists()


def test_a_file_of_an_unknown_version_is_left_where_it_is(v1):
    edit_line(v1 / "scores.jsonl", 1, lambda line: line.replace(b"1", b"2"))
    store = Store(v1)
    assert (history(v1), store.top_ten(), (v1 / "scores.jsonl").exists()) == (V1_ROUNDS, [], True)
    assert ["newer version" in notice for notice in store.take_notices()] == [True]


def test_a_launch_with_nothing_to_import_does_not_load_the_importer(tmp_path):
    program = (
        "import sys, pathlib; from game.storage.store import Store;"
        "Store(pathlib.Path(sys.argv[1])).saves.games();"
        "sys.exit(any(name.startswith('game.storage.earlier.') for name in sys.modules))"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path], cwd=ROOT, check=True)
