"""The event stream: one JSON object a line on standard output."""

import atexit
import json
import sys
from functools import cache
from operator import attrgetter

from game.cli.output import BackgroundWriter
from game.engine import write_round
from game.match.events import Event, MatchOver, Moved, RoundOver, RoundStarted, Slipped, Undone
from game.net.events import Connected, Failed, Hosting, LinkLost, LinkRestored, OpponentLeft


def print_ready() -> None:
    _print("ready")


def print_event(event: Event) -> None:
    """Prints the event if it is one that the stream carries."""
    match event:
        case RoundStarted(starter, rules, dealt, (x, o)):
            _print("round_started", starter=starter, rules=rules, x=x, o=o, dealt=dealt)
        case Moved(side, cell, vacated):
            _print("moved", side=side, cell=cell, vacated=vacated)
        case Slipped(side, cell):
            _print("slip", side=side, cell=cell)
        case Undone(round_):
            _print("undone", moves=write_round(round_))
        case RoundOver(round_, winner, reason):
            _print("round_over", moves=write_round(round_), winner=winner, reason=reason)
        case MatchOver(standings):
            table = [standing._asdict() for standing in standings]
            _print("match_over", winner=standings[0].name, standings=table)
        case Hosting(game_id, port, url):
            _print("hosting", id=game_id, port=port, url=url)
        case Connected(side):
            _print("connected", side=side)
        case LinkLost():
            _print("link_lost")
        case LinkRestored():
            _print("link_restored")
        case OpponentLeft():
            _print("opponent_left")
        case Failed(failure, message):
            _print("error", reason=failure, message=message)


def _print(event: str, **fields: object) -> None:
    """An enum is printed as its value."""
    if sys.stdout is not None:  # a program with no console has none
        _writer().write(json.dumps({"event": event, **fields}, default=attrgetter("value")))


@cache
def _writer() -> BackgroundWriter:
    writer = BackgroundWriter(sys.stdout.fileno())
    atexit.register(writer.close)
    return writer
