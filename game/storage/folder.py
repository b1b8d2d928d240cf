"""The data folder. Every write goes through here, and one that fails waits here to be retried."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from game.storage import disk
from game.storage.notices import NewerVersion, Notices


class _Write(NamedTuple):
    run: Callable[[], object]
    after: Collection[Path]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices = Notices()
        self._waiting: dict[Path, _Write] = {}  # oldest first

    def write(self, path: Path, run: Callable[[], object], after: Collection[Path] = ()) -> None:
        """Calls `run` with the folder locked, once the files in `after` have nothing unsaved.

        If it raises `OSError`, it is called again when the game closes, unless a later write to
        the same file has taken its place.
        """
        self._waiting.pop(path, None)
        self._waiting[path] = _Write(run, after)
        for each in (*after, path):
            self._try(each)

    def is_saved(self, path: Path) -> bool:
        return path not in self._waiting

    def give_up(self, path: Path) -> None:
        self._waiting.pop(path, None)

    def retry(self) -> None:
        for path in list(self._waiting):
            self._try(path)

    def _try(self, path: Path) -> None:
        write = self._waiting.get(path)
        if write is None or not all(map(self.is_saved, write.after)):
            return
        with self.notices.saving(path):
            try:
                with disk.locked(self.path):
                    write.run()
            except NewerVersion as error:  # which no retry would change
                self.notices.add(str(error))
            del self._waiting[path]
