"""The database as the game uses it: no write holds up a frame, and no trouble stops play.

Writes run on the writer's thread, each as one transaction. When the disk refuses one, the game
carries on with a copy of the database in memory, and offers the refused writes to the disk again
until it takes them.
"""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from threading import Lock, Timer
from typing import Any, NamedTuple, TypeVar

from msgspec import MsgspecError

from game.storage import connection, writer
from game.storage.backup import Backup, is_sound
from game.storage.connection import in_memory, is_damage, open_to_read, open_to_write, transaction
from game.storage.notices import FileNotices, NewerVersion

T = TypeVar("T")
Change = Callable[[Connection], object]

UPKEEP_SECONDS = 2.0  # after a write: the most that a power cut can lose
_RETRY_PATIENCE = 0.05  # seconds to wait for a lock that was refused before
_TROUBLE = (sqlite3.DatabaseError, OSError, NewerVersion)
_UNREADABLE = (*_TROUBLE, ValueError, MsgspecError)


class _Write(NamedTuple):
    change: Change
    then: Change | None


class Database:
    def __init__(self, folder: Path, notices: FileNotices) -> None:
        """Nothing is opened until it is needed, and nothing is made until the first write."""
        self.path = folder / connection.FILE_NAME
        self._backup = Backup(self.path)
        self._notices = notices
        self._reader: Connection | None = None
        self._stand_in: Connection | None = None  # the copy in memory
        self._reading = Lock()  # for those two
        self._writer: Connection | None = None
        self._file_id = 0  # of the file that the writer has open
        self._refused: list[_Write] = []
        self._has_changed = False
        self._upkeep: Timer | None = None
        self._in_upkeep = Lock()

    def write(self, change: Change, then: Change | None = None) -> None:
        """Returns at once. `change` may run more than once. `then` runs when it is on the disk."""
        writer.submit(partial(self._write, _Write(change, then)))

    def read(self, query: Callable[[Connection], T]) -> T:
        """Waits for the writes before it. It is for a screen that opens, and not for a frame."""
        writer.wait()
        try:
            return self._query(query)
        except _UNREADABLE as error:
            writer.submit(partial(self._recover_from, error))
            writer.wait()
        return self.peek(query)

    def rows(self, query: str, *values: object) -> list[Any]:
        return self.read(lambda sql: sql.execute(query, values).fetchall())

    def peek(self, query: Callable[[Connection], T]) -> T:
        """Never waits, so it may miss a write of the last moment."""
        try:
            return self._query(query)
        except _UNREADABLE as error:
            self._notices.cannot_read(self.path, error)
        return query(connection.empty())

    def erase_traces(self, sql: Connection) -> None:
        """Leaves nothing of a deleted row in the file, its log or the backup. Use it as `then`."""
        with self._in_upkeep:
            self._backup.delete()
            sql.execute("VACUUM")
            sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._backup.renew(sql)

    def close(self) -> None:
        writer.submit(self._close)
        writer.wait()

    def _query(self, query: Callable[[Connection], T]) -> T:
        with self._reading:
            if self._stand_in:
                return query(self._stand_in)
            self._reader = self._reader or open_to_read(self.path)
            return query(self._reader or connection.empty())

    # On the writer's thread

    def _write(self, write: _Write) -> None:
        if self._refused or not self._commit([write], connection.LOCK_SECONDS):
            stand_in = self._stand_in or self._copy_to_memory()
            with self._reading, transaction(stand_in, self.path, 0):
                self._stand_in = stand_in
                write.change(stand_in)
            self._refused.append(write)
        self._plan_upkeep(UPKEEP_SECONDS)

    def _commit(self, writes: Sequence[_Write], patience: float) -> bool:
        try:
            sql = self._connect()
            changes = sql.total_changes
            with transaction(sql, self.path, patience):
                for write in writes:
                    write.change(sql)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # a bug, which no retry would mend
        except _TROUBLE as error:
            if is_damage(error) and self._restore():
                return self._commit(writes, patience)
            self._notices.cannot_save(self.path, error)
            return False
        self._notices.was_saved(self.path)
        self._has_changed |= sql.total_changes > changes
        with self._reading:
            self._stand_in = None
        for then in filter(None, (write.then for write in writes)):
            try:
                sql.execute("PRAGMA wal_checkpoint(FULL)")
                then(sql)
            except _TROUBLE as error:
                self._notices.cannot_save(self.path, error)
        return True

    def _connect(self) -> Connection:
        """Anew, if another copy of the game has put the backup in the file's place."""
        if not (self._writer and self.path.exists() and self.path.stat().st_ino == self._file_id):
            self._disconnect()
            self._writer, self._file_id = open_to_write(self.path), self.path.stat().st_ino
        return self._writer

    def _disconnect(self) -> None:
        with self._reading:
            for sql in filter(None, (self._reader, self._writer)):
                sql.close()
            self._reader = self._writer = None

    def _retry(self) -> None:
        began = time.monotonic()
        if self._refused and self._commit(self._refused, _RETRY_PATIENCE):
            self._refused = []
        self._plan_upkeep(UPKEEP_SECONDS + 20 * (time.monotonic() - began))  # an import is slow

    def _recover_from(self, error: Exception) -> None:
        if isinstance(error, NewerVersion | OSError) or not self._restore():
            self._notices.cannot_read(self.path, error)
            self._stand_in = self._stand_in or self._copy_to_memory()

    def _restore(self) -> bool:
        """Returns whether the file was damaged, and has been replaced."""
        self._disconnect()
        with suppress(*_TROUBLE), self._in_upkeep:
            self._notices.add(news := self._backup.restore())
            return bool(news)
        return False

    def _copy_to_memory(self) -> Connection:
        """Of the file or, if that is damaged, of the backup. Failing both, it is empty."""
        with suppress(*_TROUBLE):
            sound = next(filter(is_sound, (self.path, self._backup.path)), None)
            return in_memory(open_to_read(sound) if sound else None)
        return in_memory()

    def _close(self) -> None:
        self._retry()
        if self._upkeep:
            self._upkeep.cancel()
        self._upkeep = None
        self._keep_safe(is_closing=True)
        self._disconnect()

    def _plan_upkeep(self, seconds: float) -> None:
        if self._upkeep is None:
            self._upkeep = Timer(seconds, self._keep_up)
            self._upkeep.daemon = True
            self._upkeep.start()

    # On the timer's thread, since a checkpoint waits for the disk

    def _keep_up(self) -> None:
        self._upkeep = None
        if self._refused:
            writer.submit(self._retry)
        else:
            self._keep_safe(is_closing=False)

    def _keep_safe(self, is_closing: bool) -> None:
        try:
            with self._in_upkeep:
                if self._has_changed and (sql := open_to_read(self.path)):
                    with closing(sql):
                        sql.execute("PRAGMA wal_checkpoint(PASSIVE)")
                        if is_closing or self._backup.is_due:
                            self._backup.renew(sql)
        except _TROUBLE as error:
            if is_damage(error) and not is_closing:
                writer.submit(self._restore)
