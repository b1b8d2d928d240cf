"""Standard output, whose reader may close it or stop reading at any moment."""

import errno
import os
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

MAX_WAITING_LINES = 100_000
STALLED_SECONDS = 2.0


def print_line(text: str) -> None:
    """Waits for the reader. Raises `BrokenPipeError`, on every system, if it has gone."""
    try:
        print(text, flush=True)
    except OSError as error:
        is_closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if not (isinstance(error, BrokenPipeError) or is_closed_on_windows):
            raise
        # Otherwise Python would complain as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise BrokenPipeError from None


class BackgroundWriter:
    """Writes lines from a thread, so that a reader can neither hold up a match nor end it.

    It takes a descriptor: a thread that is stuck in `sys.stdout` holds a lock that exit needs.
    """

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._waiting: SimpleQueue[str | None] = SimpleQueue()
        self._written = 0
        self._thread = Thread(target=self._write_all, name="output", daemon=True)
        self._thread.start()

    def write(self, line: str) -> None:
        """Drops the line if the reader has gone, or is too far behind."""
        if self._thread.is_alive() and self._waiting.qsize() < MAX_WAITING_LINES:
            self._waiting.put(line)

    def close(self) -> None:
        """Waits for the remaining lines, for as long as the reader keeps taking them."""
        self._waiting.put(None)
        written = None
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive() and written != self._written:
                written = self._written
                self._thread.join(STALLED_SECONDS)

    def _write_all(self) -> None:
        with suppress(OSError):
            for line in iter(self._waiting.get, None):
                data = (line + os.linesep).encode()
                while data:
                    data = data[os.write(self._descriptor, data) :]
                self._written += 1
