"""Reads a data folder without changing it, as `history` does."""

from pathlib import Path
from sqlite3 import Connection

from game.match.names import DEFAULT_NAMES
from game.storage import earlier
from game.storage.connection import FILE_NAME, in_memory, open_to_read
from game.storage.notices import FileNotices


def open_read_only(folder: Path, notices: FileNotices) -> Connection:
    """The rounds in an earlier release's files are imported into a copy in memory."""
    sql = open_to_read(folder / FILE_NAME)
    if not earlier.find(folder):
        return sql or in_memory()
    from game.storage.earlier.importer import Importer

    copy = in_memory(sql)
    Importer(folder, DEFAULT_NAMES[0], notices).run(copy, only=("names.jsonl", "history.jsonl"))
    return copy
