"""Opens the database's file, and tells its kinds of trouble apart."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection
from urllib.parse import quote

from game.i18n import NP_
from game.storage.notices import NewerVersion

FILE_NAME, BACKUP_NAME = "records.db", "backup.db"
VERSION = 1
LOCK_SECONDS = 2.0  # how long to wait for another copy of the game


def is_damage(error: Exception) -> bool:
    """A full, locked or read-only file raises one of the subclasses."""
    return type(error) is sqlite3.DatabaseError


def open_to_read(path: Path) -> Connection | None:
    """None if nothing has been saved yet."""
    if not path.exists():
        _check_is_new(path)
        return None
    sql = None
    if os.access(path, os.W_OK) or Path(f"{path}-wal").exists():
        with suppress(sqlite3.OperationalError):
            sql = _connect(path, "mode=rw")
    sql = sql or _connect(path, "immutable=1")  # needs no file beside it, as on a read-only disk
    if _version(sql, path):
        return sql
    sql.close()
    return None


def open_to_write(path: Path) -> Connection:
    if not path.exists():
        _check_is_new(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, NP_("cause", "{file} is read-only", file=path.name))
    # A commit then survives a kill at once, and a power cut from the next checkpoint on.
    return _connect(path, "mode=rw", "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")


def in_memory(original: Connection | None = None) -> Connection:
    """A copy of a database, or else an empty one."""
    sql = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    sql.execute("PRAGMA foreign_keys = ON")
    if original:
        with closing(original):
            original.backup(sql)
    else:
        _create_tables(sql)
    return sql


@cache
def empty() -> Connection:
    """To read from while there is no database."""
    return in_memory()


@contextmanager
def transaction(sql: Connection, path: Path, patience: float) -> Iterator[None]:
    """All of it is saved or none. No other copy of the game writes meanwhile."""
    sql.execute(f"PRAGMA busy_timeout = {round(1000 * patience)}")
    with sql:
        sql.execute("BEGIN IMMEDIATE")
        if not _version(sql, path):
            _create_tables(sql)
        yield


def _connect(path: Path, option: str, pragmas: str = "") -> Connection:
    uri = f"file:{quote(os.fsencode(path))}?{option}"
    sql = sqlite3.connect(
        uri, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        if not _version(sql, path):
            _check_is_new(path)
        sql.executescript(f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; {pragmas}")
    except Exception:
        sql.close()  # Windows can't move a file that is open
        raise
    return sql


def _version(sql: Connection, path: Path) -> int:
    """0 if it has no tables yet."""
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise NewerVersion(path)
    return version


def _check_is_new(path: Path) -> None:
    """A database that is missing or empty, and yet has a backup, has been lost."""
    if path.with_name(BACKUP_NAME).exists():
        raise sqlite3.DatabaseError("it is empty or missing")


def _create_tables(sql: Connection) -> None:
    """Statement by statement, since `executescript` would end the transaction."""
    for statement in Path(__file__).with_name("schema.sql").read_text("utf-8").split("\n\n"):
        sql.execute(statement)
    sql.execute(f"PRAGMA user_version = {VERSION}")
