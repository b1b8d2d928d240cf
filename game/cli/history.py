"""`history`: prints the finished rounds, oldest first."""

import argparse
import json
import sys

from game.cli.failure import PROGRAM, CommandFailed
from game.cli.output import print_line
from game.match.records.stored_round import StoredRound
from game.storage.folder import Folder
from game.storage.history import History
from game.storage.location import default_data_dir


def run(args: argparse.Namespace) -> int:
    folder = Folder(args.data_dir or default_data_dir())
    rounds = History(folder).rounds()
    trouble = folder.notices.take()
    if trouble and not rounds:
        raise CommandFailed(trouble[0])
    for notice in trouble:
        print(f"{PROGRAM}: {notice}", file=sys.stderr)
    for stored in rounds:
        print_line(_as_json(stored) if args.json else _as_notation(stored))
    return 0


def _as_notation(stored: StoredRound) -> str:
    """A round forfeited before its first move gets a prefix, so that its line is not blank."""
    return stored.notation or "X:"


def _as_json(stored: StoredRound) -> str:
    return json.dumps(
        {
            "moves": stored.notation,
            "date": stored.when.isoformat(),
            "mode": stored.mode.value,
            "rules": stored.rules.value,
            "result": stored.result,
            "winner": stored.winner.value if stored.winner else None,
            "reason": stored.reason.value,
            "side": stored.side.value if stored.side else None,
            "level": stored.level.value if stored.level else None,
            "opponent": stored.opponent,
            "assisted": stored.assisted,
            "names": stored.names,
        }
    )
