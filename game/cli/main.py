"""Runs the chosen command, and turns every failure into one line."""

import argparse
import signal
import sys
from collections.abc import Sequence

from game.cli import analyse, bot, history
from game.cli.arguments import parse
from game.cli.failure import CommandFailed, report

_COMMANDS = {"analyse": analyse.run, "bot": bot.run, "history": history.run}


def main(arguments: Sequence[str] | None = None) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)  # unless started by nohup
    try:
        args = parse(arguments)
        status = _COMMANDS.get(args.command, _play)(args)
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


def _play(args: argparse.Namespace) -> int:
    # pygame would import this if it could, which is slow and prints a warning. It can do without.
    sys.modules.setdefault("pkg_resources", None)  # type: ignore[arg-type]
    from game.cli import play  # only the window loads pygame

    return play.run(args)
