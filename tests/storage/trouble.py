"""Real trouble for a data folder: a full disk, and one that can't be written to."""

import ctypes
import os
import signal
import sys
from contextlib import contextmanager

import pytest

from game.storage import writer


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def refusal(error):
    def refuse(*_):
        raise error

    return refuse


@contextmanager
def room_for(size):
    """The kernel refuses to grow any file past `size`, in mid-write, as on a full disk."""
    resource = pytest.importorskip("resource", reason="needs POSIX resource limits")
    writer.wait()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        writer.wait()
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def read_only(folder):
    if sys.platform == "win32":
        pytest.skip("folders have no modes on Windows")
    modes = {path: path.stat().st_mode for path in (folder, *folder.iterdir())}
    for path in modes:
        path.chmod(0o555)
    _bind_by_file_modes(True)
    try:
        yield
    finally:
        _bind_by_file_modes(False)
        for path, mode in modes.items():
            path.chmod(mode)


def _bind_by_file_modes(is_bound):
    """Root may write anywhere, unless each thread sets its capability for that aside."""

    def bind():
        libc, dac_override = ctypes.CDLL(None), 1 << 1
        header, sets = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert libc.capget(header, sets) == 0
        sets[0] = sets[0] & ~dac_override if is_bound else sets[1]
        assert libc.capset(header, sets) == 0

    if sys.platform == "linux" and os.geteuid() == 0:
        writer.submit(bind)
        bind()
    writer.wait()
