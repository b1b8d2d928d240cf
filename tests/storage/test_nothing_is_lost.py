"""Kills, second copies, full disks, damage and newer versions."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.engine import Rules
from game.storage import backup, connection, database, disk, writer
from game.storage.store import Store
from game.training.daily import DailyResult
from tests.storage.copies import Copy, add_score, cards, history, saved_moves
from tests.storage.trouble import contents, read_only, refusal, room_for

DAY = date(2030, 1, 1)


@pytest.fixture
def launch(tmp_path):
    """Starts copies of player.py on the test's folder, and lets them go at the same moment."""
    with ExitStack() as stack:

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
def used(tmp_path):
    """A folder with one round, a save and a backup."""
    Copy(tmp_path).couch("Ann", "Bob").win("X").close()
    return tmp_path


@pytest.fixture
def quick_upkeep(monkeypatch):
    monkeypatch.setattr(database, "UPKEEP_SECONDS", 0.01)


def write_everything(game):
    game.store.change(x_name="Changed")
    game.computer().win("X")
    add_score(game.store, "NEW", 99_999)
    game.store.progress().record_daily(DAY, DailyResult(1, solved=True))
    return game


def has_everything(store):
    progress = store.progress("Changed")
    return (
        store.settings.x_name == "Changed"
        and store.saves.latest().owner == "Changed"
        and progress.ratings(Rules.INFINITE).past == (900, 1060)
        and [entry.initials for entry in store.top_ten()] == ["NEW"]
        and progress.dailies().on(DAY).solved
    )


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def locked(folder):
    """As by a copy of the game that hangs in mid-write."""
    with closing(sqlite3.connect(folder / "records.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.slow
def test_a_kill_at_any_moment_loses_nothing_that_was_announced(tmp_path, launch):
    for kill in range(10):
        earlier = len(history(tmp_path))
        (copy,) = launch("x", rounds=100_000)
        first = copy.stdout.readline()
        time.sleep(0.0023 * kill)  # spreads the kills over the steps of saving
        copy.kill()
        announced = len((first + copy.stdout.read()).split())
        copy.wait()

        store = Store(tmp_path)
        saved = store.saves.latest().snapshot.score[0]
        assert len(history(tmp_path)) - earlier == saved >= announced > 0
        assert int(store.settings.x_name) >= announced
        assert (store.saves.count(), store.take_notices()) == (kill + 1, [])


@pytest.mark.slow
def test_two_copies_at_once_lose_nothing_of_each_others(tmp_path, launch):
    assert [copy.wait(timeout=120) for copy in launch("xo", rounds=60)] == [0, 0]
    store = Store(tmp_path)
    assert [cards(tmp_path)[name].rounds_won for name in "xo"] == [60, 60]
    assert (store.settings.x_name, store.settings.o_name) == ("60", "60")
    assert [entry.score for entry in store.top_ten()] == sorted([*range(56, 61)] * 2)[::-1]
    assert (store.saves.count(), store.take_notices()) == (2, [])


def test_play_does_not_wait_for_the_disk_and_an_announcement_does(tmp_path):
    game, done, told = Copy(tmp_path).computer(first_to=1), threading.Event(), []
    writer.submit(lambda: done.wait(30))
    game.win("X").store.after_saving(lambda: told.append(done.is_set()))
    assert game.mode.view().result and game.store.records.who_leads(game.mode.seating) == ""
    assert game.store.is_busy
    done.set()
    assert (history(tmp_path), told) == (["14253"], [True])


def test_a_rounds_end_is_one_transaction(tmp_path, monkeypatch):
    game = Copy(tmp_path).computer().play("1425")
    writer.wait()
    with monkeypatch.context() as patch:
        full = sqlite3.OperationalError("database or disk is full")
        patch.setattr("game.storage.saves.put", refusal(full))
        patch.setattr(writer, "print_exc", lambda: None)
        game.play("3")
        writer.wait()
    assert (history(tmp_path), saved_moves(tmp_path)) == ([], ["1425"])
    assert Store(tmp_path).progress().ratings(Rules.INFINITE).rounds == 0


def test_a_copy_that_hangs_on_to_the_lock_only_delays_saving(used, monkeypatch, quick_upkeep):
    monkeypatch.setattr(connection, "LOCK_SECONDS", 0.01)
    with locked(used):
        game = write_everything(Copy(used))
        assert has_everything(game.store) and len(history(used)) == 1
    wait_for(lambda: has_everything(Store(used)))
    assert ["another copy" in notice for notice in game.store.take_notices()] == [True]


@pytest.mark.parametrize("room", [0, 1000, 33_000])
def test_on_a_full_disk_play_goes_on_and_all_is_saved_once_there_is_room(used, quick_upkeep, room):
    with room_for(room):
        game = write_everything(Copy(used))
        assert has_everything(game.store) and len(game.store.records.history()) == 2
    wait_for(lambda: has_everything(Store(used)))
    assert len(history(used)) == 2
    assert ["Can't save" in notice for notice in game.store.take_notices()] == [True]


def test_a_disk_that_is_full_at_launch_is_called_full(used, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    with room_for(0):
        store = Copy(used).couch("Cat", "Dan").win("X").store
    assert ["no space left" in notice for notice in store.take_notices()] == [True]
    store.close()


def test_closing_saves_all_that_a_full_disk_refused(used):
    with room_for(0):
        game = write_everything(Copy(used))
    game.close()
    game.store.close()
    assert has_everything(Store(used)) and len(history(used)) == 2


def test_a_read_only_folder_is_read_gets_one_notice_and_is_saved_to_later(used):
    before = contents(used)
    with read_only(used):
        game = Copy(used)
        assert game.store.saves.count() == 1
        assert has_everything(write_everything(game).store)
        assert (len(game.store.records.history()), contents(used)) == (2, before)
    game.close()
    assert has_everything(Store(used)) and len(game.store.take_notices()) == 1


def test_play_goes_on_when_the_folder_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    store = write_everything(Copy(tmp_path / "file" / "data")).store
    assert has_everything(store) and len(store.take_notices()) == 1
    store.close()


def test_closing_with_nothing_to_save_makes_no_folder(tmp_path):
    Store(tmp_path / "new").close()
    assert not (tmp_path / "new").exists()


def test_trouble_is_told_again_if_it_returns(tmp_path, monkeypatch):
    store, told = Store(tmp_path), []
    for volume, fails in enumerate([True, True, False, True]):
        with monkeypatch.context() as patch:
            if fails:
                patch.setattr(os, "fsync", refusal(OSError(errno.EIO, "Broken")))
            store.change(music_volume=volume)
            writer.wait()
        told.append(["broken" in notice for notice in store.take_notices()])
    assert told == [[True], [], [], [True]]


def test_a_file_that_windows_keeps_refusing_is_saved_later(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "WINDOWS", True)
    monkeypatch.setattr(disk, "BUSY_SECONDS", 0.05)
    store = Store(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refusal(PermissionError(errno.EACCES, "Access is denied")))
        store.change(x_name="Changed")
        writer.wait()
    assert ["access is denied" in notice for notice in store.take_notices()] == [True]
    store.close()
    assert Store(tmp_path).settings.x_name == "Changed"


def test_soon_after_a_move_the_file_itself_has_it(tmp_path, quick_upkeep):
    """A power cut can lose what is only in the write-ahead log."""

    def without_the_log():
        uri = f"{(tmp_path / 'records.db').as_uri()}?immutable=1"
        # Before and during the checkpoint, the file alone is not a whole database.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(uri, uri=True)) as sql:
            return sql.execute("SELECT 1 FROM rounds").fetchall()

    Copy(tmp_path).couch("Ann", "Bob").win("X")
    writer.wait()
    wait_for(without_the_log)


def test_the_backup_is_renewed_during_a_long_evening(
    used, monkeypatch, quick_upkeep, tmp_path_factory
):
    def backed_up():
        folder = tmp_path_factory.mktemp("backup")
        shutil.copy(used / "backup.db", folder / "records.db")
        return len(history(folder))

    monkeypatch.setattr(backup, "RENEW_SECONDS", 0)
    Copy(used).resume().win("XO")
    wait_for(lambda: backed_up() == 3)


def test_two_copies_that_renew_the_backup_at_once_leave_a_sound_one(used, monkeypatch):
    def after_the_other_has_cleared_up(draft, path):
        draft.unlink()
        put_in_place(draft, path)

    put_in_place = disk.put_in_place
    monkeypatch.setattr(disk, "put_in_place", after_the_other_has_cleared_up)
    Copy(used).resume().win("O").close()
    assert backup.is_sound(used / "backup.db")


DAMAGE = {
    "emptied": lambda data: b"",
    "overwritten": lambda data: b"dear diary" * 1000,
    "cut short": lambda data: data[: len(data) // 3],
    "zeroed within": lambda data: data[:8192] + bytes(len(data) - 8192),
}


@pytest.mark.parametrize("reads_first", [True, False])
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_backup_takes_its_place(used, damage, reads_first):
    path = used / "records.db"
    path.write_bytes(damaged := damage(path.read_bytes()))
    game = Copy(used)
    if reads_first:
        assert game.store.saves.count() == 1
    add_score(game.store, "ANN", 5)
    game.resume().win("O").close()
    assert (len(history(used)), len(Store(used).top_ten())) == (2, 1)
    assert (used / "records.db.unreadable-1").read_bytes() == damaged
    (notice,) = game.store.take_notices()
    assert "backup from" in notice and "is lost" in notice


def test_a_deleted_database_comes_back_from_the_backup(used):
    (used / "records.db").unlink()
    assert history(used) == ["14253"]


def test_with_no_sound_backup_records_start_afresh_and_both_files_are_kept(used):
    for name in ("records.db", "backup.db"):
        (used / name).write_bytes(b"dear diary" * 1000)
    store = write_everything(Copy(used)).store
    assert has_everything(Store(used)) and len(list(used.glob("*.unreadable-1"))) == 2
    assert ["records.db.unreadable-1" in notice for notice in store.take_notices()] == [True]


def test_damage_that_play_does_not_meet_never_reaches_the_backup(used):
    path, good = used / "records.db", (used / "backup.db").read_bytes()
    with closing(sqlite3.connect(path)) as sql:
        (page,) = sql.execute("SELECT rootpage FROM sqlite_master WHERE name = 'rounds'").fetchone()
    data = path.read_bytes()
    path.write_bytes(data[: (page - 1) * 4096] + bytes(4096) + data[page * 4096 :])
    store = Store(used)
    store.record_deal((5, 2, 8, 4))
    store.close()
    assert ((used / "backup.db").read_bytes(), history(used)) == (good, ["14253"])


def test_a_damaged_database_on_a_read_only_disk_is_played_from_its_backup(used):
    (used / "records.db").write_bytes(b"dear diary" * 1000)
    with read_only(used):
        store = Store(used)
        assert len(store.records.history()) == 1
    assert ["Can't read records.db" in notice for notice in store.take_notices()] == [True]


@pytest.mark.skipif(disk.WINDOWS, reason="Windows can't move a database that is open")
def test_a_second_copy_follows_the_database_when_the_first_replaces_it(used):
    game = Copy(used).resume().win("O")
    writer.wait()
    for suffix in ("", "-wal", "-shm"):
        (used / f"records.db{suffix}").rename(used / f"aside{suffix}")
    shutil.copy(used / "backup.db", used / "records.db")
    game.win("O").close()
    assert history(used) == ["14253", "142596"]


def test_files_from_a_newer_version_are_never_written_to(used):
    with closing(sqlite3.connect(used / "records.db")) as sql:
        sql.execute("PRAGMA user_version = 2")
    (used / "settings.ini").write_text("version = 2\n")
    before, game = contents(used), Copy(used)
    assert game.store.saves.games() == []
    assert has_everything(write_everything(game).store)
    game.store.forget("Ann")
    game.close()
    assert contents(used) == before
    assert ["newer version" in notice for notice in game.store.take_notices()] == [True] * 2


@pytest.mark.skipif(disk.WINDOWS, reason="needs POSIX modes")
def test_only_their_owner_can_read_the_database_and_its_backup(used):
    assert {path.stat().st_mode & 0o777 for path in used.iterdir()} == {0o600}
