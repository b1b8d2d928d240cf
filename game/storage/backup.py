"""Keeps a recent copy of the database, and puts it in the place of a damaged one."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection

from game.i18n import N_
from game.storage import disk
from game.storage.connection import BACKUP_NAME, is_damage, open_to_read

RENEW_SECONDS = 600


class Backup:
    def __init__(self, database: Path) -> None:
        self.path = database.with_name(BACKUP_NAME)
        self._database = database
        self._draft = database.with_name(f".{BACKUP_NAME}.{os.getpid()}")

    @property
    def is_due(self) -> bool:
        return not self.path.exists() or abs(time.time() - self._made_at) > RENEW_SECONDS

    def renew(self, sql: Connection) -> None:
        """VACUUM reads every row, so it raises on a damaged database, and the old backup stays."""
        self._remove_drafts()
        try:
            self._draft.touch(0o600)
            sql.execute("VACUUM INTO ?", [str(self._draft)])
            disk.put_in_place(self._draft, self.path)
        finally:
            disk.remove(self._draft)

    def delete(self) -> None:
        self._remove_drafts()
        disk.remove(self.path)

    def restore(self) -> str:
        """Returns what to tell the player, or "" if another copy of the game has done it."""
        database = self._database
        if is_sound(database):
            return ""
        if not is_sound(self.path):
            disk.set_aside(self.path)
            return N_(
                "Your records were damaged and had no backup, so they start afresh."
                " The damaged file is kept as {file}.",
                file=self._set_database_aside(),
            )
        shutil.copy(self.path, self._draft)
        self._set_database_aside()
        disk.put_in_place(self._draft, database)
        return N_(
            "Your records were damaged, so the backup from {time} is used."
            " Anything played since then is lost.",
            time=f"{datetime.fromtimestamp(self._made_at):%Y-%m-%d %H:%M}",
        )

    @property
    def _made_at(self) -> float:
        return self.path.stat().st_mtime

    def _set_database_aside(self) -> str:
        disk.set_aside(Path(f"{self._database}-wal"))
        disk.remove(Path(f"{self._database}-shm"))
        return disk.set_aside(self._database)

    def _remove_drafts(self) -> None:
        """A kill can leave one."""
        for draft in self.path.parent.glob(f".{BACKUP_NAME}.*"):
            with suppress(OSError):
                draft.unlink()


def is_sound(path: Path) -> bool:
    try:
        if sql := open_to_read(path):
            with closing(sql):
                return bool(sql.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
    return False
