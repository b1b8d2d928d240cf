"""`history`: prints the finished rounds, oldest first."""

import argparse
import json
import sqlite3
import sys
from contextlib import closing

from game.cli.failure import PROGRAM, CommandFailed
from game.cli.output import print_line
from game.engine import Side
from game.match.match import ModeName
from game.storage import records
from game.storage.connection import FILE_NAME
from game.storage.location import default_data_dir
from game.storage.notices import FileNotices, NewerVersion
from game.storage.read_only import open_read_only
from game.storage.records import StoredRound


def run(args: argparse.Namespace) -> int:
    folder, notices, printed = args.data_dir or default_data_dir(), FileNotices(), 0
    try:
        with closing(open_read_only(folder, notices)) as sql:
            for stored in records.history(sql):
                # A round that was lost before its first move would be a blank line.
                print_line(_as_json(stored) if args.json else stored.notation or "X:")
                printed += 1
    except (sqlite3.DatabaseError, NewerVersion, ValueError) as error:
        notices.cannot_read(folder / FILE_NAME, error)
    trouble = notices.take()
    if trouble and not printed:
        raise CommandFailed(trouble[0])
    for notice in trouble:
        print(f"{PROGRAM}: {notice}", file=sys.stderr)
    return 0


def _as_json(stored: StoredRound) -> str:
    names, opponent = [each.recorded_name for each in stored.players], ""
    other = stored.side is not Side.O
    if stored.level:
        names[other] = stored.alias
    elif stored.mode is ModeName.ONLINE and stored.side:
        opponent = names[other] or stored.alias
    result = "win" if stored.winner is (stored.side or Side.X) else "loss"
    return json.dumps(
        {
            "moves": stored.notation,
            "date": stored.when.isoformat(),
            "mode": stored.mode.value,
            "rules": stored.rules.value,
            "result": result if stored.winner else "tie",
            "winner": stored.winner.value if stored.winner else None,
            "reason": stored.reason.value,
            "side": stored.side.value if stored.side else None,
            "level": stored.level.value if stored.level else None,
            "opponent": opponent,
            "assisted": stored.assisted,
            "names": names,
        }
    )
