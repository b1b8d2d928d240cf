"""A file of JSON lines that only ever grows, so that no write can harm an earlier one."""

import io
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

from game.storage import disk, fields
from game.storage.encoding import encoding_of
from game.storage.fields import Fields
from game.storage.notices import NewerVersion, Notices
from game.storage.system import retry_if_busy

T = TypeVar("T")

VERSION = 1

_HEAD_BYTES = 256  # enough to hold the header line in any encoding


class JsonLines:
    """The first line gives the format and its version, and each later line is one entry."""

    def __init__(self, path: Path, notices: Notices) -> None:
        self._path = path
        self._notices = notices
        self._unsaved: list[str] = []

    def append(self, *entries: Fields) -> None:
        """Returns with the entries on the disk. If it refuses them, they wait for `flush`."""
        self._unsaved += [json.dumps(entry) for entry in entries]
        self.flush()

    def flush(self) -> None:
        if self._unsaved:
            with (
                self._notices.saving(self._path),
                disk.locked(self._path.parent),
                # Unbuffered, so that nothing of a failed write is left to be flushed on closing.
                retry_if_busy(lambda: self._path.open("a+b", buffering=0)) as file,
            ):
                self._write_unsaved(file)

    def read(self, decode: Callable[[Fields], T]) -> Iterator[T]:
        """The entries, oldest first, less those for which `decode` raises `ValueError`."""
        damaged, first = 0, ""
        for number, line in enumerate(self._lines(), start=1):
            if text := line.strip("\ufeff\0 \t\n"):  # a power cut can leave a run of NULs
                entry: Fields = {}
                try:
                    entry = fields.parse(text)
                    yield decode(entry)
                except ValueError as error:
                    if "version" in entry and (number == 1 or "format" in entry):
                        continue  # a header: files that were joined together have several
                    damaged, first = damaged + 1, first or f"line {number} ({error})"
        if damaged:
            more = f" and {damaged - 1:,} more" if damaged > 1 else ""
            self._notices.add(f"{self._path.name}: skipped damaged {first}{more}.")

    def _lines(self) -> Iterator[str]:
        try:
            with (
                retry_if_busy(lambda: self._path.open("rb")) as file,
                io.TextIOWrapper(file, self._read_header(file), errors="replace") as text,
            ):
                yield from text
        except (FileNotFoundError, NotADirectoryError):
            pass
        except NewerVersion as error:
            self._notices.add(str(error))
        except OSError as error:
            self._notices.cannot_read(self._path, error)
        yield from list(self._unsaved)

    def _read_header(self, file: BinaryIO) -> str:
        """Returns the encoding, with the file back at its start. Raises `NewerVersion`."""
        file.seek(0)
        head = file.read(_HEAD_BYTES)
        file.seek(0)
        encoding = encoding_of(head)
        first_object = head.decode(encoding, errors="replace").partition("}")[0]
        if fields.version_in(first_object) > VERSION:
            raise NewerVersion(self._path)
        return encoding

    def _write_unsaved(self, file: BinaryIO) -> None:
        encoding = self._read_header(file)
        newline = "\n".encode(encoding)
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - len(newline)))
        if size == 0:
            lead = json.dumps({"format": self._path.stem, "version": VERSION}) + "\n"
        else:
            lead = "" if file.read() == newline else "\n"  # closes a line that a kill has torn
        data = b"\0" * (size % len(newline))  # and the last character, if that is torn too
        data += (lead + "\n".join(self._unsaved) + "\n").encode(encoding)
        try:
            while data:
                data = data[file.write(data) :]
        except OSError:
            file.truncate(size)
            raise
        self._unsaved.clear()
        os.fsync(file.fileno())
