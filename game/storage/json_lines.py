"""A file of JSON lines that only ever grows, so that no write can harm an earlier one."""

import io
import json
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from threading import Lock
from typing import BinaryIO, Generic, NamedTuple, Protocol, TypeVar

from game.i18n import N_, NN_
from game.storage import fields
from game.storage.encoding import encoding_of
from game.storage.fields import Fields
from game.storage.folder import Folder
from game.storage.notices import NewerVersion
from game.storage.system import retry_if_busy

VERSION = 1

_EDGE_BYTES = 256  # enough to hold the header line in any encoding, and to tell two lines apart


class Total(Protocol):
    """What a file's entries add up to."""

    def add(self, line: Fields) -> None:
        """Raises `ValueError` for a damaged entry."""


T = TypeVar("T", bound=Total)


class _Bookmark(NamedTuple):
    """How far a file has been read."""

    offset: int = 0
    before: bytes = b""  # the bytes that end there
    changed_at: int = 0

    @staticmethod
    def at(file: BinaryIO, offset: int) -> "_Bookmark":
        start = file.seek(max(0, offset - _EDGE_BYTES))
        return _Bookmark(offset, file.read(offset - start), os.fstat(file.fileno()).st_mtime_ns)

    def holds(self, file: BinaryIO) -> bool:
        """Whether the file has at most been added to. An editor may have done more."""
        now = self.at(file, self.offset)
        has_grown = bool(file.read(1))
        return not self.offset or now == self or (has_grown and now.before == self.before)


class JsonLines(Generic[T]):
    """The first line gives the format and its version, and each later line is one entry.

    Each line is read once, into a total. Later questions read only what was added since, by this
    copy of the game or another.
    """

    def __init__(self, folder: Folder, name: str, new_total: Callable[[], T]) -> None:
        self.path = folder.path / name
        self._folder = folder
        self._new_total = new_total
        self._unsaved: list[str] = []
        self._reading = Lock()
        self._total: T | None = None
        self._bookmark = _Bookmark()
        self._line_number = 1
        self._torn = ""  # a last line that is not whole, which another copy may still be writing
        self._counted: deque[str] = deque()  # the unsaved lines that the total has

    def append(self, *entries: Fields) -> None:
        """Returns with the entries on the disk, unless it refuses them."""
        self._unsaved += [json.dumps(entry) for entry in entries]
        self._folder.write(self.path, self._write_unsaved)

    def try_append(self, entry: Fields) -> None:
        """If the disk refuses the entry, it is dropped."""
        self.append(entry)
        del self._unsaved[-1:]

    def total(self) -> T:
        """Of the file as it is now, and of what could not be saved to it."""
        total = self.load()
        for text in self._unsaved[len(self._counted) :]:
            total.add(fields.parse(text))
            self._counted.append(text)
        return total

    def load(self, pause: Callable[[], object] = lambda: None) -> T:
        """Reads what is new in the file, with a `pause` after each line. Any thread may call it."""
        with self._reading:
            if self._total is not None and self._is_unchanged():
                return self._total
            if self._total is None or self.was_edited():
                self._total, self._bookmark = self._new_total(), _Bookmark()
                self._line_number, self._torn, self._counted = 1, "", deque()
            self._add_up(self._new_lines(), self._total, pause)
            return self._total

    def start_again(self) -> None:
        """The next reading begins a new total."""
        self._total = None

    def was_edited(self) -> bool:
        try:
            with self.path.open("rb") as file:
                return not self._bookmark.holds(file)
        except FileNotFoundError:
            return self._bookmark.offset > 0
        except OSError:
            return False  # reading it gives the notice

    def _is_unchanged(self) -> bool:
        """Quick enough to ask at every frame."""
        try:
            now = self.path.stat()
        except OSError:
            return self._bookmark.offset == 0
        return (now.st_size, now.st_mtime_ns) == (self._bookmark.offset, self._bookmark.changed_at)

    def _add_up(self, lines: Iterable[str], total: T, pause: Callable[[], object]) -> None:
        damaged = 0
        first: dict[str, object] = {}
        for rest in lines:
            line, self._torn = self._torn + rest, ""
            try:
                self._add(line.strip("\ufeff\0 \t\n"), total)  # a power cut can leave a run of NULs
            except ValueError as error:
                damaged += 1
                first = first or {
                    "file": self.path.name,
                    "line": self._line_number,
                    "cause": str(error),
                }
                self._torn = "" if line.endswith("\n") else line
            self._line_number += line.endswith("\n")
            pause()
        if damaged == 1:
            self._folder.notices.add(N_("{file}: skipped damaged line {line} ({cause}).", **first))
        elif damaged:
            self._folder.notices.add(
                NN_(
                    "{file}: skipped damaged line {line} ({cause}) and {count:,} more.",
                    "{file}: skipped damaged line {line} ({cause}) and {count:,} more.",
                    damaged - 1,
                    **first,
                )
            )

    def _add(self, text: str, total: T) -> None:
        if self._counted and text == self._counted[0]:
            self._counted.popleft()
        elif text:
            entry = fields.parse(text)
            try:
                total.add(entry)
            except ValueError:
                # Files that were joined together have several headers.
                if not ("version" in entry and (self._line_number == 1 or "format" in entry)):
                    raise

    def _new_lines(self) -> Iterator[str]:
        try:
            with retry_if_busy(lambda: self.path.open("rb")) as file:
                encoding = _read_header(file, self.path)
                file.seek(self._bookmark.offset)
                with io.TextIOWrapper(file, encoding, errors="replace") as text:
                    yield from text
                    end = file.tell()
                    self._bookmark = _Bookmark.at(file, end - end % len("\n".encode(encoding)))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except NewerVersion as error:
            self._folder.notices.add(str(error))
        except OSError as error:
            self._folder.notices.cannot_read(self.path, error)

    def _write_unsaved(self) -> None:
        if not self._unsaved:  # only the wait for the disk failed
            return
        # Unbuffered, so that nothing of a failed write is left to be flushed on closing.
        with retry_if_busy(lambda: self.path.open("a+b", buffering=0)) as file:
            _append(file, self.path, self._unsaved)
            self._unsaved.clear()
            os.fsync(file.fileno())


def _read_header(file: BinaryIO, path: Path) -> str:
    """Returns the encoding. Raises `NewerVersion`."""
    file.seek(0)
    head = file.read(_EDGE_BYTES)
    encoding = encoding_of(head)
    first_object = head.decode(encoding, errors="replace").partition("}")[0]
    if fields.version_in(first_object) > VERSION:
        raise NewerVersion(path)
    return encoding


def _append(file: BinaryIO, path: Path, lines: list[str]) -> None:
    """Adds all of the lines, or none."""
    encoding = _read_header(file, path)
    newline = "\n".encode(encoding)
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - len(newline)))
    if size == 0:
        lead = json.dumps({"format": path.stem, "version": VERSION}) + "\n"
    else:
        lead = "" if file.read() == newline else "\n"  # closes a line that a kill has torn
    data = b"\0" * (size % len(newline))  # and the last character, if that is torn too
    data += (lead + "\n".join(lines) + "\n").encode(encoding)
    try:
        while data:
            data = data[file.write(data) :]
    except OSError:
        file.truncate(size)
        raise
