"""All that files and pipes do differently from one system to another."""

import errno
import sys
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

WINDOWS = sys.platform == "win32"
BUSY_SECONDS = 1.0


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


def means_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (WINDOWS and error.errno == errno.EINVAL)
