"""Kills, second copies, full disks and newer versions."""

import contextlib
import ctypes
import errno
import os
import signal
import subprocess
import sys
import threading
import time
from datetime import date
from pathlib import Path

import pytest

from game.engine import Round, Side
from game.match.daily import DailyEntry
from game.match.match import ModeName, Snapshot
from game.match.recording import Seating, Slot
from game.storage import disk, system
from game.storage.store import Store
from tests.storage.copies import for_two


@pytest.fixture
def launch(tmp_path):
    """Starts copies of player.py on the test's folder, and lets them go at the same moment."""
    with contextlib.ExitStack() as stack:

        def start(names, rounds):
            copies = []
            for name in names:
                copy = subprocess.Popen(
                    [sys.executable, "-m", "tests.storage.player", tmp_path, name, str(rounds)],
                    cwd=Path(__file__).parents[2],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
                copies.append(stack.enter_context(copy))
                stack.callback(copy.kill)
            assert [copy.stdout.readline() for copy in copies] == ["ready\n"] * len(copies)
            for copy in copies:
                print(file=copy.stdin, flush=True)
            return copies

        yield start


@pytest.fixture
def write_everything(played):
    def write(store):
        match = played("14253")
        store.change(x_name="Changed")
        store.history.add(match, Seating(ModeName.ONLINE, Side.X))
        store.saves.save(for_two(match.snapshot()))
        store.progress.add_high_score("NEW", 99_999, 1)
        store.progress.record_daily(date(2030, 1, 1), DailyEntry.SOLVED)

    return write


@contextlib.contextmanager
def room_for(size):
    """The kernel refuses to grow any file past `size`, in mid-write, as on a full disk."""
    resource = pytest.importorskip("resource", reason="needs POSIX resource limits")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def refusal(error):
    def refuse(*_):
        raise error

    return refuse


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".lock"}


def opponents(store):
    return [stored.opponent for stored in store.history.load().rounds]


@pytest.mark.slow
def test_a_kill_at_any_moment_loses_nothing_that_was_reported_saved(tmp_path, launch):
    for kill in range(10):
        earlier = opponents(Store(tmp_path))
        (copy,) = launch("x", rounds=100_000)
        first = copy.stdout.readline()
        time.sleep(0.0013 * kill)  # spreads the kills over the steps of saving
        copy.kill()
        reported = [f"x {number}" for number in (first + copy.stdout.read()).split()]
        copy.wait()

        store = Store(tmp_path)
        assert opponents(store)[: len(earlier) + len(reported)] == earlier + reported
        assert int(store.settings.x_name) >= len(reported) > 0
        assert store.saves.games()[0].snapshot.score[0] >= len(reported)
        assert all("skipped damaged" in notice for notice in store.take_notices())


@pytest.mark.slow
def test_two_copies_at_once_lose_nothing_of_each_other_s(tmp_path, launch):
    assert [copy.wait(timeout=120) for copy in launch("xo", rounds=60)] == [0, 0]
    store = Store(tmp_path)
    assert sorted(opponents(store)) == sorted(f"{s} {n}" for s in "xo" for n in range(1, 61))
    assert (store.settings.x_name, store.settings.o_name) == ("60", "60")
    assert [entry.score for entry in store.progress.top_ten()] == sorted([*range(56, 61)] * 2)[::-1]
    assert store.saves.games()
    assert store.take_notices() == []


def test_a_copy_that_hangs_on_to_the_lock_only_delays_a_round(tmp_path, played, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_SECONDS", 0.01)
    store = Store(tmp_path)
    with disk.locked(tmp_path):
        store.history.add(played("14253"), Seating(ModeName.ONLINE, Side.X, opponent="first"))
    assert ["another copy" in notice for notice in store.take_notices()] == [True]
    store.history.add(played("14253"), Seating(ModeName.ONLINE, Side.X, opponent="second"))
    assert opponents(Store(tmp_path)) == ["first", "second"]


def test_a_full_disk_gets_one_notice_and_harms_no_file(v1, write_everything):
    store, before = Store(v1), contents(v1)
    with room_for(len(before["puzzles.jsonl"]) + 5):
        write_everything(store)
    assert contents(v1) == before
    assert ["Can't save" in notice for notice in store.take_notices()] == [True]


def test_what_a_full_disk_refused_is_saved_once_there_is_room(v1, write_everything):
    store = Store(v1)
    with room_for(0):
        write_everything(store)
    store.change(internet=True)
    write_everything(store)
    later = Store(v1)
    assert (later.settings.x_name, len(opponents(later))) == ("Changed", 6)
    assert later.take_notices() == []


def test_closing_saves_all_that_a_full_disk_refused(v1, write_everything):
    store = Store(v1)
    with room_for(0):
        write_everything(store)
        store.saves.clear(Slot.ARCADE)
    store.close()
    store.close()
    later = Store(v1)
    assert (later.settings.x_name, len(opponents(later))) == ("Changed", 5)
    assert [game.mode for game in later.saves.games()] == [ModeName.LOCAL, ModeName.COMPUTER]
    assert [entry.initials for entry in later.progress.top_ten()] == ["NEW", "SAM", "ZOE"]
    assert later.progress.puzzles().dailies.on(date(2030, 1, 1)).solved


def test_closing_with_nothing_to_save_makes_no_folder(tmp_path):
    Store(tmp_path / "new").close()
    assert not (tmp_path / "new").exists()


def test_trouble_is_told_again_if_it_returns_or_has_another_cause(tmp_path, monkeypatch):
    store, told = Store(tmp_path), []
    for volume, cause in enumerate(["busy", "busy", "full", None, "full"]):
        with monkeypatch.context() as patch:
            if cause:
                patch.setattr(os, "fsync", refusal(OSError(errno.EIO, cause)))
            store.change(music_volume=volume)
        told.append([cause in notice for notice in store.take_notices()])
    assert told == [[True], [], [True], [], [True]]


@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_file_system_with_no_locks_is_saved_to(tmp_path, write_everything, monkeypatch, code):
    fcntl = pytest.importorskip("fcntl", reason="needs POSIX locks")
    monkeypatch.setattr(fcntl, "flock", refusal(OSError(code, os.strerror(code))))
    store = Store(tmp_path)
    write_everything(store)
    assert store.take_notices() == []
    assert (Store(tmp_path).settings.x_name, len(opponents(Store(tmp_path)))) == ("Changed", 1)


@pytest.mark.parametrize("name", ["settings.ini", "save-local.json", "history.jsonl"])
def test_a_file_that_a_reader_holds_for_a_moment_is_saved(v1, write_everything, name):
    """Only Windows refuses to replace an open file."""
    store = Store(v1)
    store.saves.save(for_two(Snapshot(Round.of())))
    with (v1 / name).open() as reader:
        threading.Timer(0.1, reader.close).start()
        write_everything(store)
    later = Store(v1)
    assert (store.take_notices(), later.settings.x_name) == ([], "Changed")
    assert later.saves.get(ModeName.LOCAL) and later.saves.get(ModeName.COMPUTER)


def test_a_file_that_windows_keeps_refusing_is_saved_later(v1, monkeypatch):
    monkeypatch.setattr(system, "WINDOWS", True)
    monkeypatch.setattr(system, "BUSY_SECONDS", 0.05)
    store = Store(v1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refusal(PermissionError(errno.EACCES, "Access is denied")))
        store.change(x_name="Changed")
    assert ["access is denied" in notice for notice in store.take_notices()] == [True]
    store.close()
    assert Store(v1).settings.x_name == "Changed"


def test_play_goes_on_when_the_folder_cannot_be_made(tmp_path, write_everything):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "data")
    write_everything(store)
    assert (store.settings.x_name, len(opponents(store))) == ("Changed", 1)
    assert store.progress.top_ten()[0].initials == "NEW"
    assert store.progress.puzzles().dailies.on(date(2030, 1, 1)).solved
    assert len(store.take_notices()) == 1


@pytest.fixture
def bound_by_file_modes():
    """Root may write anywhere, unless it sets its capability for that aside."""
    if sys.platform == "win32":
        pytest.skip("folders have no modes on Windows")
    if sys.platform != "linux" or os.geteuid() != 0:
        yield
        return
    libc, dac_override = ctypes.CDLL(None), 1 << 1
    header, sets = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    effective = sets[0]
    sets[0] &= ~dac_override
    assert libc.capset(header, sets) == 0
    yield
    sets[0] = effective
    libc.capset(header, sets)


def test_a_read_only_folder_is_read_and_gets_one_notice(v1, write_everything, bound_by_file_modes):
    before = contents(v1)
    for path in [*v1.iterdir(), v1]:
        path.chmod(0o555)
    try:
        store = Store(v1)
        write_everything(store)
        assert (len(opponents(store)), len(store.take_notices())) == (5, 1)
        assert contents(v1) == before
    finally:
        v1.chmod(0o755)


def test_files_from_a_newer_version_are_left_untouched(v1, write_everything):
    for name, data in contents(v1).items():
        later = b'version": 3' if name.endswith(".json") else b'version": 2'
        (v1 / name).write_bytes(data.replace(b'version": 1', later, 1))
    (v1 / "continue.json").rename(v1 / "save-local.json")
    path = v1 / "settings.ini"
    path.write_bytes(path.read_bytes().replace(b"version = 1", b"version = 2"))
    before, store = contents(v1), Store(v1)
    assert store.saves.games() == []
    write_everything(store)
    store.saves.clear(Slot.COMPUTER)
    store.saves.clear(Slot.ARCADE)
    assert contents(v1) == before
    assert ["newer version" in notice for notice in store.take_notices()] == [True] * 6
