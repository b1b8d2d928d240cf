"""The data folder on Windows. A link stands in for the redirection of Microsoft Store Python."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.storage import location

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")

STORE_PYTHON = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_x64__qbz5n2"
FILES = {"settings.ini": b"[game]", ".lock": b"", "any.db": bytes(range(256)), "old/a.json": b"{}"}
KILLED_AT_STEP = """
import os, sys
from pathlib import Path
from game.storage.location import windows_data_dir

steps = []
def die_in_time(event, arguments):
    if event in ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir"):
        steps.append(event)
        if len(steps) == int(sys.argv[2]):
            os._exit(9)
sys.addaudithook(die_in_time)
windows_data_dir(Path(sys.argv[1]))
"""


class Computer:
    def __init__(self, home, monkeypatch):
        self._monkeypatch = monkeypatch
        monkeypatch.setenv("HOME", str(home))
        self.usual = home / "AppData" / "Local" / "ttt-infinite"
        self.safe = home / "Saved Games" / "ttt-infinite"
        package = self.usual.parent / "Packages" / "PythonSoftwareFoundation.Python.3.12_qbz5n2"
        self.private = package / "LocalCache" / "Local" / "ttt-infinite"
        self.usual.parent.mkdir(parents=True)

    def folder_of_store_python(self):
        is_redirected = self.private.exists()
        if is_redirected:
            self.usual.symlink_to(self.private)
        with self._monkeypatch.context() as patch:
            patch.setattr(sys, "base_prefix", STORE_PYTHON)
            folder = location.windows_data_dir(self.usual)
        if is_redirected:
            self.usual.unlink()
        return folder

    def folder_of_another_python(self):
        return location.windows_data_dir(self.usual)


@pytest.fixture
def computer(tmp_path, monkeypatch):
    return Computer(tmp_path, monkeypatch)


def fill(folder):
    for name, data in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def held(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_only_store_python_starts_in_saved_games_and_asking_makes_no_folder(computer):
    assert computer.folder_of_store_python() == computer.safe
    assert computer.folder_of_another_python() == computer.usual
    assert not computer.safe.parent.exists()


@pytest.mark.parametrize("first", ["folder_of_store_python", "folder_of_another_python"])
def test_the_private_folder_moves_whole_and_every_python_finds_it(computer, first):
    fill(computer.private)
    assert getattr(computer, first)() == computer.safe
    assert (held(computer.safe), computer.private.exists()) == (FILES, False)
    assert computer.folder_of_store_python() == computer.folder_of_another_python() == computer.safe


def test_it_moves_only_once(computer):
    fill(computer.private)
    computer.folder_of_store_python()
    computer.private.mkdir()
    (computer.private / "settings.ini").write_text("from an earlier release")
    assert held(computer.folder_of_store_python()) == FILES
    assert (computer.private / "settings.ini").exists()


def test_a_folder_that_is_really_in_appdata_stays_in_use(computer):
    fill(computer.usual)
    assert computer.folder_of_store_python() == computer.usual
    computer.safe.mkdir(parents=True)
    assert computer.folder_of_another_python() == computer.usual
    assert computer.folder_of_store_python() == computer.safe


def test_on_a_full_disk_the_old_folder_is_used_until_there_is_room(computer, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    fill(computer.private)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert held(computer.folder_of_store_python()) == FILES
    assert list(computer.safe.parent.iterdir()) == []
    assert computer.folder_of_store_python() == computer.safe


@pytest.mark.slow
def test_a_kill_at_any_step_of_the_move_loses_nothing(tmp_path, monkeypatch):
    step, status = 0, 9
    while status == 9:
        step += 1
        computer = Computer(tmp_path / str(step), monkeypatch)
        fill(computer.private)
        script = [sys.executable, "-c", KILLED_AT_STEP, computer.usual, str(step)]
        status = subprocess.call(script, cwd=Path(__file__).parents[2])
        assert held(computer.folder_of_store_python()) == FILES
        assert list(computer.safe.parent.iterdir()) == [computer.safe]
    assert (status, step > 2 * len(FILES)) == (0, True)
