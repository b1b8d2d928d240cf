"""What the player should hear about their files. Storage reports trouble here, and never raises."""

from collections import deque
from pathlib import Path


class NewerVersion(Exception):
    """A file that a later version of the game wrote. It must be left as it is."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path.name} is from a newer version of the game. Nothing will be saved to it."
        )


class FileNotices:
    """A queue of short sentences that drops repeats. The loading thread adds to it too."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque()
        self._said: set[str] = set()
        self._failing: dict[Path, str] = {}  # why each file's last save failed

    def add(self, sentence: str) -> None:
        if sentence not in self._said:
            self._said.add(sentence)
            self._waiting.append(sentence)

    def repeat(self, sentence: str) -> None:
        """Adds it even if it has been said before."""
        self._waiting.append(sentence)

    def take(self) -> list[str]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]

    def cannot_read(self, path: Path, error: Exception, sequel: str = "") -> None:
        self.add(f"Can't read {path.name} ({_cause(error)}).{sequel}")

    def cannot_save(self, path: Path, error: OSError) -> None:
        """One notice for each cause, for as long as it lasts."""
        cause = _cause(error)
        if cause not in self._failing.values():
            self.repeat(f"Can't save to the data folder ({cause}). Play goes on.")
        self._failing[path] = cause

    def was_saved(self, path: Path) -> None:
        self._failing.pop(path, None)


def _cause(error: Exception) -> str:
    """An `OSError` is put without its number and path."""
    return error.strerror.lower() if isinstance(error, OSError) and error.strerror else str(error)
