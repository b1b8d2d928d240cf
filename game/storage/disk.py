"""The file operations that keep a small file whole through a kill or a full disk."""

import errno
import json
import os
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TypeVar

from game.i18n import NP_

T = TypeVar("T")

WINDOWS = sys.platform == "win32"
BUSY_SECONDS = 1.0
MAX_SMALL_FILE = 1_000_000  # bytes
SET_ASIDE = "unreadable"  # in the name of such a file


def to_text(data: bytes, errors: str = "surrogateescape") -> str:
    """UTF-8 or UTF-16. Any other byte is escaped, so that it can be written back as it was."""
    return data.decode(json.detect_encoding(data), errors)


def retry_if_busy(operation: Callable[[], T]) -> T:
    """Windows denies access to a file while an editor, a backup or a virus scanner has it open."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return operation()
        except PermissionError:
            if not WINDOWS or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def read_small(path: Path) -> bytes:
    """Empty if there is no such file. Raises `OSError`, or `ValueError` if it is too big."""
    try:
        with retry_if_busy(lambda: path.open("rb")) as file:
            data = file.read(MAX_SMALL_FILE + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    if len(data) > MAX_SMALL_FILE:
        raise ValueError(NP_("cause", "over 1 MB"))
    return data


def replace(path: Path, data: bytes) -> None:
    """Swaps in a new file that only its owner can read. A kill leaves the old or the new."""
    path = Path(os.path.realpath(path))  # a link into someone's dotfiles stays a link
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, NP_("cause", "{file} is read-only", file=path.name))
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.touch(0o600)
        draft.write_bytes(data)
        put_in_place(draft, path)
    finally:
        remove(draft)


def put_in_place(draft: Path, path: Path) -> None:
    """Once the disk has all of the draft, so that a power cut can't leave an empty file."""
    with draft.open("r+b") as file:  # which raises if another copy of the game has deleted it
        os.fsync(file.fileno())
    rename(draft, path)


def rename(path: Path, target: Path) -> None:
    retry_if_busy(lambda: path.replace(target))


def remove(path: Path) -> None:
    retry_if_busy(lambda: path.unlink(missing_ok=True))


def set_aside(path: Path) -> str:
    """Renames an unreadable file, if it is there, to the first free name. Returns that name."""
    names = (path.with_name(f"{path.name}.{SET_ASIDE}-{number}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    if os.path.lexists(path):
        rename(path, aside)
    return aside.name
