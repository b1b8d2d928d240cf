import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.engine import Rules, Side
from game.match.events import Reason
from game.match.match import Match
from game.match.recording import FinishedRound
from game.storage.store import Store
from tests.storage.copies import Copy, finished, on_couch, online
from tests.storage.trouble import contents

ROOT = Path(__file__).parents[2]
ROUNDS = ["2758913675421", "O:123546879", "2758", "14253"]


@pytest.fixture
def history(tmp_path):
    return Path(shutil.copy(ROOT / "tests/storage/samples/v1/history.jsonl", tmp_path))


def command(folder, *options, python=()):
    arguments = [sys.executable, *python, "-m", "game", "history", "--data-dir", folder, *options]
    return subprocess.run(arguments, cwd=ROOT, capture_output=True, text=True, timeout=60)


def test_rounds_are_printed_oldest_first_without_pygame(history):
    done = command(history.parent, python=["-X", "importtime"])
    assert (done.returncode, done.stdout.splitlines()) == (0, ROUNDS)
    assert "game.storage" in done.stderr and "pygame" not in done.stderr


def test_json_adds_the_date_mode_rules_and_result(history):
    rounds = [json.loads(line) for line in command(history.parent, "--json").stdout.splitlines()]
    assert [each["moves"] for each in rounds] == ROUNDS
    assert [each["result"] for each in rounds] == ["win", "tie", "loss", "win"]
    assert (rounds[0]["mode"], rounds[0]["rules"]) == ("computer", "memory")
    assert rounds[0]["date"].startswith("2026-03-0")


def test_json_has_the_names_that_the_players_have_today():
    lines = command(ROOT / "tests/storage/samples/v1.1/names", "--json").stdout.splitlines()
    names = [json.loads(line)["names"] for line in lines]
    assert names == [*[["Ann", "Bob"]] * 3, ["Zoë", "Ann"], ["Zoë", ""]]


def test_no_history_prints_nothing_and_makes_no_folder(tmp_path):
    done = command(tmp_path / "none")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert not (tmp_path / "none").exists()


def test_a_round_with_no_moves_still_has_its_line(tmp_path):
    match = Match(Rules.INFINITE)
    match.forfeit(Side.X, Reason.TIME)
    store = Store(tmp_path)
    store.record(FinishedRound.of(match, on_couch("Ann", "Bob"), "round"))
    store.close()
    assert command(tmp_path).stdout == "X:\n"


def test_it_changes_nothing_in_an_earlier_releases_folder_and_adds_the_databases_rounds(history):
    kept = history.read_bytes()
    assert (command(history.parent).returncode, contents(history.parent)) == (
        0,
        {history.name: kept},
    )
    history.unlink()
    Copy(history.parent).couch("Ann", "Bob").play("142596").close()
    history.write_bytes(kept)
    before = contents(history.parent)
    assert command(history.parent).stdout.split() == ["142596", *ROUNDS]
    assert contents(history.parent) == before


def test_json_has_the_side_and_the_opponent_of_an_online_round(tmp_path):
    store = Store(tmp_path)
    for seating in (online("Zoë", "", Side.O), online("Ann", ""), online("Ann", "ANN")):
        store.record(finished("14253", seating))
    store.close()
    rounds = map(json.loads, command(tmp_path, "--json").stdout.splitlines())
    assert [(each["side"], each["opponent"], each["names"]) for each in rounds] == [
        ("O", "Zoë", ["Zoë", "Player 1"]),
        ("X", "Player 2", ["Ann", ""]),
        ("X", "ANN", ["Ann", ""]),
    ]


def test_a_damaged_database_fails_in_one_line_and_is_left_alone(tmp_path):
    (tmp_path / "records.db").write_bytes(b"dear diary" * 1000)
    done = command(tmp_path)
    assert (done.returncode, list(contents(tmp_path))) == (1, ["records.db"])
    assert ["records.db" in line for line in done.stderr.splitlines()] == [True]


def test_a_damaged_line_is_reported_apart_from_the_rounds(history):
    history.write_text(history.read_text().replace("O:123", "O:113"))
    done = command(history.parent)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 3)
    assert "line 3" in done.stderr


def test_a_history_from_a_newer_version_fails_in_one_line(history):
    history.write_text('{"format": "history", "version": 2}\n')
    done = command(history.parent)
    assert (done.returncode, done.stdout) == (1, "")
    assert ["newer version" in line for line in done.stderr.splitlines()] == [True]
