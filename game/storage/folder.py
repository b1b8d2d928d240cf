"""The data folder. Every write goes through here, and one that fails waits here to be retried."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from game.storage import disk
from game.storage.notices import FileNotices, NewerVersion


class _Write(NamedTuple):
    run: Callable[[], object]
    after: Collection[Path]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices = FileNotices()
        self._waiting: dict[Path, _Write] = {}  # oldest first

    def write(self, path: Path, run: Callable[[], object], after: Collection[Path] = ()) -> None:
        """Calls `run` with the folder locked, once the files in `after` have nothing unsaved.

        If it raises `OSError`, it is called again when the game closes, unless a later write to
        the same file has taken its place.
        """
        self._waiting.pop(path, None)
        self._waiting[path] = _Write(run, after)
        self._catch_up(path)

    def retry(self) -> None:
        for path in list(self._waiting):
            self._catch_up(path)

    def try_now(self, path: Path, run: Callable[[], object]) -> bool:
        """Calls `run` with the folder locked. Returns whether there is no need to try again."""
        try:
            with disk.locked(self.path):
                run()
        except NewerVersion as error:  # which no retry would change
            self.notices.add(str(error))
        except OSError as error:
            self.notices.cannot_save(path, error)
            return False
        self.notices.was_saved(path)
        return True

    def _catch_up(self, path: Path) -> bool:
        """Returns whether the file has nothing left to save."""
        write = self._waiting.get(path)
        if write and all(map(self._catch_up, write.after)) and self.try_now(path, write.run):
            del self._waiting[path]
        return path not in self._waiting
