"""The first thing that the built program runs."""

import ctypes
import os
import sys
from pathlib import Path

from game.cli.main import main

_PARENT_PROCESS = -1


def connect_streams() -> None:
    """A windowed program on Windows has only the streams that were redirected.

    The others go to the console that started it. With no console, `sys.stderr` stays None, which
    is how `game.cli.failure` knows to open a dialog.
    """
    has_console = sys.platform == "win32" and ctypes.windll.kernel32.AttachConsole(_PARENT_PROCESS)
    source, screen = ("CONIN$", "CONOUT$") if has_console else (os.devnull, os.devnull)
    sys.stdin = sys.stdin or Path(source).open(encoding="utf-8")  # noqa: SIM115
    sys.stdout = sys.stdout or Path(screen).open("w", encoding="utf-8")  # noqa: SIM115
    if has_console:
        sys.stderr = sys.stderr or Path(screen).open("w", encoding="utf-8")  # noqa: SIM115


def restore_library_path() -> None:
    """Or the system's programs, such as the one that lists fonts, would load our libraries."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    connect_streams()
    restore_library_path()
    sys.exit(main())
