"""How a command gives up."""

import os
import stat
import sys

PROGRAM = "ttt-infinite"
USAGE = 2


class CommandFailed(Exception):
    """Ends the program with one line on standard error."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def report(message: str) -> None:
    """Prints the one line, and shows it in a dialog if nobody would see that."""
    message = " ".join(message.split())
    if sys.stderr:
        print(f"{PROGRAM}: {message}", file=sys.stderr)
    if _has_no_terminal():
        from game.ui.alert import alert  # loads pygame

        alert(message)


def _has_no_terminal() -> bool:
    """A script that reads or keeps standard error must never be held up by a dialog."""
    if sys.stderr is None:  # a windowed program on Windows
        return True
    if not getattr(sys, "frozen", False) or os.isatty(0) or sys.stderr.isatty():
        return False
    was_double_clicked = not sys.argv[1:]
    return was_double_clicked or stat.S_ISCHR(os.fstat(2).st_mode)  # as /dev/null is
