"""What the player should hear about their files. Storage reports trouble here, and never raises."""

from collections import deque
from pathlib import Path

from game.i18n import N_, NP_, Text

_CAUSES = (  # the usual ones, which Python gives in English
    # Translators: each "cause" stands in brackets, in a notice about a file.
    NP_("cause", "no space left on device"),
    NP_("cause", "permission denied"),
    NP_("cause", "read-only file system"),
)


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

    def cannot_read(self, path: Path, error: Exception, kept_as: str = "") -> None:
        blanks = {"file": path.name, "cause": _cause(error), "other": kept_as}
        if kept_as:
            self.add(N_("Can't read {file} ({cause}). It is kept as {other}.", **blanks))
        else:
            self.add(N_("Can't read {file} ({cause}).", **blanks))

    def cannot_save(self, path: Path, error: OSError) -> None:
        """One notice for each cause, for as long as it lasts."""
        cause = _cause(error)
        if cause not in self._failing.values():
            self.repeat(N_("Can't save to the data folder ({cause}). Play goes on.", cause=cause))
        self._failing[path] = cause

    def was_saved(self, path: Path) -> None:
        self._failing.pop(path, None)


def _cause(error: Exception) -> str:
    """An `OSError` is given without its number and path. A rare one keeps the system's words."""
    if not (isinstance(error, OSError) and error.strerror):
        return str(error)
    if isinstance(error.strerror, Text):
        return error.strerror
    cause = error.strerror.lower()
    return next((each for each in _CAUSES if each == cause), cause)
