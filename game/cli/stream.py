"""The event stream: one JSON object a line on standard output."""

import atexit
import json
import sys
from functools import cache

from game.cli.output import BackgroundWriter
from game.engine import write_round
from game.match.events import Event, MatchOver, Moved, RoundOver, RoundStarted, Slipped, Undone
from game.net.events import Connected, Failed, Hosting, LinkLost, LinkRestored, OpponentLeft


def print_ready() -> None:
    _print({"event": "ready"})


def print_event(event: Event) -> None:
    """Prints the event if it is one that the stream carries."""
    if fields := _describe(event):
        _print(fields)


def _describe(event: Event) -> dict[str, object] | None:
    match event:
        case RoundStarted(starter, rules, dealt, (x, o)):
            fields = {
                "starter": starter.value,
                "rules": rules.value,
                "x": x,
                "o": o,
                "dealt": dealt,
            }
            return {"event": "round_started", **fields}
        case Moved(side, cell, vacated):
            return {"event": "moved", "side": side.value, "cell": cell, "vacated": vacated}
        case Slipped(side, cell):
            return {"event": "slip", "side": side.value, "cell": cell}
        case Undone(round_):
            return {"event": "undone", "moves": write_round(round_)}
        case RoundOver(round_, winner, reason):
            return {
                "event": "round_over",
                "moves": write_round(round_),
                "winner": winner.value if winner else None,
                "reason": reason.value,
            }
        case MatchOver(standings):
            table = [standing._asdict() for standing in standings]
            return {"event": "match_over", "winner": standings[0].name, "standings": table}
        case Hosting(game_id, port, url):
            return {"event": "hosting", "id": game_id, "port": port, "url": url}
        case Connected(side):
            return {"event": "connected", "side": side.value if side else None}
        case LinkLost():
            return {"event": "link_lost"}
        case LinkRestored():
            return {"event": "link_restored"}
        case OpponentLeft():
            return {"event": "opponent_left"}
        case Failed(failure, message):
            return {"event": "error", "reason": failure.value, "message": message}
    return None


def _print(fields: dict[str, object]) -> None:
    if sys.stdout is not None:  # a program with no console has none
        _writer().write(json.dumps(fields))


@cache
def _writer() -> BackgroundWriter:
    writer = BackgroundWriter(sys.stdout.fileno())
    atexit.register(writer.close)
    return writer
