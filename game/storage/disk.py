"""The file operations that keep data whole through a kill, a full disk or a second copy."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from game.i18n import NP_
from game.storage.notices import FileNotices
from game.storage.system import means_no_locks, retry_if_busy

LOCK_SECONDS = 2.0
MAX_SMALL_FILE = 1_000_000  # bytes, for the files that are read whole


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder, and keeps other copies of the game from writing to it. Not reentrant.

    The system frees the lock when its holder dies, so a killed game leaves nothing to clean up.
    A file system with no locks still serves one copy of the game.
    """
    from filelock import FileLock, Timeout  # not needed for the first frame, and slow to import

    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.002)
    except Timeout:
        raise OSError(errno.EBUSY, NP_("cause", "another copy of the game is holding it")) from None
    except NotImplementedError:
        pass  # how older versions of filelock report ENOSYS
    except OSError as error:
        if not means_no_locks(error):
            raise
    try:
        yield
    finally:
        lock.release()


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


def replace(path: Path, data: bytes, *, durable: bool) -> None:
    """Swaps in a new file that only its owner can read. Call it with the folder locked.

    A kill leaves the old contents or the new. With `durable`, it also waits for the disk.
    """
    path = Path(os.path.realpath(path))  # a link into someone's dotfiles stays a link
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, NP_("cause", "{file} is read-only", file=path.name))
    draft = path.with_name(f".{path.name}.new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        rename(draft, path)
    finally:
        remove(draft)


def rename(path: Path, target: Path) -> None:
    retry_if_busy(lambda: path.replace(target))


def remove(path: Path) -> None:
    retry_if_busy(lambda: path.unlink(missing_ok=True))


def set_aside(path: Path, fault: Exception, notices: FileNotices) -> None:
    """Renames an unreadable file to the first free name. Call it with the folder locked."""
    names = (path.with_name(f"{path.name}.unreadable-{number}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    rename(path, aside)
    notices.cannot_read(path, fault, kept_as=aside.name)
