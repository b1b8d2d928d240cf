"""What the player should hear about their files. Storage reports trouble here, and never raises."""

import os
import shutil
from collections import deque
from contextlib import suppress
from pathlib import Path

from game.i18n import N_, NP_, Text

_LEAST_ROOM = 64_000  # bytes

# Translators: each "cause" stands in brackets, in a notice about a file.
_FULL = NP_("cause", "no space left on device")
_DENIED = NP_("cause", "permission denied")
_CAUSES = {  # the usual ones, as Python and SQLite give them
    "no space left on device": _FULL,
    "database or disk is full": _FULL,
    "permission denied": _DENIED,
    "attempt to write a readonly database": _DENIED,
    "read-only file system": NP_("cause", "read-only file system"),
    "database is locked": NP_("cause", "another copy of the game is holding it"),
}


class NewerVersion(Exception):
    """A file that a later version of the game wrote. It must be left as it is."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            N_(
                "{file} is from a newer version of the game. Nothing will be saved to it.",
                file=path.name,
            )
        )


class FileNotices:
    """A queue of short sentences that drops repeats. Any thread may add to it."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque()
        self._said = {""}
        self._failing: set[Path] = set()

    def add(self, sentence: str) -> None:
        if sentence not in self._said:
            self._said.add(sentence)
            self._waiting.append(sentence)

    def take(self) -> list[str]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def cannot_read(self, path: Path, error: Exception, kept_as: str = "") -> None:
        blanks = {"file": path.name, "cause": _cause(error), "other": kept_as}
        if isinstance(error, NewerVersion):
            self.add(error.args[0])
        elif kept_as:
            self.add(N_("Can't read {file} ({cause}). It is kept as {other}.", **blanks))
        else:
            self.add(N_("Can't read {file} ({cause}).", **blanks))

    def cannot_save(self, path: Path, error: Exception) -> None:
        """One notice for as long as any file can't be saved."""
        if isinstance(error, NewerVersion):
            self.add(error.args[0])
            return
        if not self._failing:
            cause = _FULL if _is_disk_full(path.parent) else _cause(error)
            notice = N_("Can't save to the data folder ({cause}). Play goes on.", cause=cause)
            self._waiting.append(notice)
        self._failing.add(path)

    def was_saved(self, path: Path) -> None:
        self._failing.discard(path)


def _is_disk_full(folder: Path) -> bool:
    """SQLite may only say "disk I/O error". A read-only disk has no free space either."""
    with suppress(OSError):
        return os.access(folder, os.W_OK) and shutil.disk_usage(folder).free < _LEAST_ROOM
    return False


def _cause(error: Exception) -> str:
    """An `OSError` is given without its number and path. A rare one keeps the system's words."""
    if not (isinstance(error, OSError) and error.strerror):
        return _CAUSES.get(str(error), str(error))
    if isinstance(error.strerror, Text):
        return error.strerror
    return _CAUSES.get(error.strerror.lower(), error.strerror.lower())
