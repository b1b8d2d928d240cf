"""Runs the chosen command, and turns every failure into one line."""

import argparse
import signal
import sys
from collections.abc import Sequence

from game.cli.arguments import parse
from game.cli.failure import CommandFailed, report


def main(arguments: Sequence[str] | None = None) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)  # unless started by nohup
    try:
        args = parse(arguments)
        status = _run(args)
    except (KeyboardInterrupt, BrokenPipeError):  # the second as in `history | head`
        return 0
    except CommandFailed as failure:
        report(str(failure))
        return failure.status
    except Exception as error:
        if sys.flags.dev_mode:  # `python -X dev` shows the traceback
            raise
        report(f"unexpected {type(error).__name__}: {error}")
        return 1
    return status


def _run(args: argparse.Namespace) -> int:
    """Each command loads only what it needs, and only the window loads pygame."""
    # pygame would import this if it could, which is slow and prints a warning. It can do without.
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
    match args.command:
        case "analyse":
            from game.cli.analyse import run
        case "bot":
            from game.cli.bot import run
        case "history":
            from game.cli.history import run
        case _:
            from game.cli.play import run
    return run(args)
