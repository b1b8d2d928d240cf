"""The command line: what can be typed, and one clear line for what cannot."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Sequence
from enum import Enum
from pathlib import Path
from typing import Any, NoReturn

from game import __version__
from game.ai.opponent import Level
from game.cli.failure import PROGRAM, USAGE, CommandFailed
from game.engine import Rules
from game.match.match import MAX_FIRST_TO, MAX_SLIP_LIMIT, ModeName
from game.match.names import name_key, read_players
from game.match.party import PartyFormat
from game.match.terms import Opening, Terms
from game.net.address import (
    parse_broker,
    parse_game_id,
    parse_interface,
    parse_target,
)
from game.storage.setting_types import LANGUAGE_CHOICES, as_value, read_language

SMALLEST_SIDE, LARGEST_SIDE = 320, 8192
MAX_DELAY = 60

_CREDENTIALS = re.compile(r"(?<=://)\S*@")
_COMMANDS = {
    "analyse": ("print what each move leads to", "--rules --json"),
    "bot": (
        "a computer player for online matches, with no window",
        "--host --join --level --rules --first-to --start --slip-limit --seed --interface"
        " --broker --delay --rounds",
    ),
    "history": ("print your finished rounds, oldest first", "--data-dir --json"),
}
_GAME_OPTIONS = (
    "--mode --phones --host --join --rules --level --first-to --start --slip-limit --players"
    " --party --fullscreen --windowed --size --mute --seed --interface --broker --data-dir --events"
    " --language --helper"
)
_CLASHES = (
    ("mode", "host"),
    ("mode", "join"),
    ("host", "join"),
    ("phones", "host"),
    ("phones", "join"),
    ("fullscreen", "windowed"),
    ("fullscreen", "size"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandFailed(_CREDENTIALS.sub("", message), USAGE)


def parse(arguments: Sequence[str] | None = None) -> argparse.Namespace:
    """Raises `CommandFailed` for wrong arguments."""
    parser = _build_parser()
    args = parser.parse_args(arguments)
    for pair in _CLASHES:
        if all(getattr(args, name) not in (None, False) for name in pair):
            parser.error("--{} and --{} cannot be used together".format(*pair))
    if args.command == "bot" and args.host is None and args.join is None:
        parser.error("bot needs --host [ID] or --join ID")
    if args.phones and (args.command or args.mode is ModeName.COMPUTER):
        parser.error("--phones goes with no command, and no --mode but local")
    args.moves = " ".join(args.moves)
    args.given = {
        name
        for name in ("rules", "level", "first_to", "start", "slip_limit", "players", "party")
        if getattr(args, name)
    }
    args.level = args.level or Level.CASUAL
    args.rules = args.rules or (Rules.MEMORY if args.mode is ModeName.COMPUTER else Rules.INFINITE)
    args.terms = Terms(args.rules, args.first_to, args.start or Opening.EMPTY, args.slip_limit)
    is_elsewhere = args.mode is ModeName.COMPUTER or args.join or args.command
    if args.players and (is_elsewhere or args.host is not None):
        parser.error("--players is for --mode local or --phones")
    if args.party and is_elsewhere:
        parser.error("--party is for --mode local, --phones, or --host in a window")
    args.brokers = tuple(dict.fromkeys((*(args.brokers or ()), *args.later_brokers)))
    args.helpers = _among_players(args.helpers or (), args.players or ())
    args.party = args.party or PartyFormat.STAYS_ON
    if args.mode or args.phones or args.host is not None:
        if args.start is Opening.DEALT and not args.rules.marks_leave:
            parser.error(f"--start dealt does not go with --rules {args.rules.value}")
        if args.slip_limit and not args.rules.must_pick:
            parser.error("--slip-limit needs --rules memory")
    return args


def _among_players(helpers: Sequence[str], players: Sequence[str]) -> tuple[str, ...]:
    """The helped players, spelled as in --players."""
    by_key = {name_key(player): player for player in players}
    for name in helpers:
        if name_key(name) not in by_key:
            raise CommandFailed(f"argument --helper: {name!r} is not one of --players", USAGE)
    return tuple(dict.fromkeys(by_key[name_key(name)] for name in helpers))


def _build_parser() -> _Parser:
    options = _options()
    parser = _Parser(
        prog=PROGRAM,
        description="Tic Tac Toe Infinite. With no arguments, it opens the main screen.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    for name in _GAME_OPTIONS.split():
        parser.add_argument(name, **options[name])
    parser.set_defaults(moves=[], json=False, delay=0.6, rounds=None, later_brokers=())
    options["--broker"]["dest"] = "later_brokers"  # or a command's would replace the earlier ones
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for command, (summary, names) in _COMMANDS.items():
        child = commands.add_parser(command, help=summary, description=summary, allow_abbrev=False)
        for name in names.split():  # no defaults here: they would hide options before the command
            child.add_argument(name, **options[name], default=argparse.SUPPRESS)
        if command == "analyse":
            about = "a round, such as 275891, or - to read one a line from standard input"
            child.add_argument("moves", nargs="*", metavar="MOVES", help=about)
    return parser


def _options() -> dict[str, dict[str, Any]]:
    def flag(about: str) -> dict[str, Any]:
        return {"action": "store_true", "help": about}

    def value(read: Callable[[str], object], metavar: str, about: str) -> dict[str, Any]:
        return {"type": _explained(read), "metavar": metavar, "help": about}

    def repeated(dest: str, option: dict[str, Any]) -> dict[str, Any]:
        return option | {"action": "append", "dest": dest, "help": option["help"] + "; repeatable"}

    def one_of(members: Sequence[Enum], about: str) -> dict[str, Any]:
        return value(_member(members), "|".join(member.value for member in members), about)

    return {
        "--mode": one_of([ModeName.LOCAL, ModeName.COMPUTER], "go straight into a round"),
        "--phones": flag("open the lobby, for people to join from their phones"),
        "--host": value(_host_id, "ID", "host an online game") | {"nargs": "?", "const": ""},
        "--join": value(parse_target, "ID[@ADDRESS[:PORT]]", "join an online game"),
        "--rules": one_of(list(Rules), "default: memory against the computer, else infinite"),
        "--level": one_of(list(Level), "the computer's strength; default: casual"),
        "--first-to": value(_count(MAX_FIRST_TO), "N", "wins for the match; default: endless"),
        "--start": one_of(list(Opening), "dealt: four even moves are played first; default: empty"),
        "--slip-limit": value(_count(MAX_SLIP_LIMIT), "N", "Memory: the Nth slip loses the round"),
        "--players": value(read_players, "NAME,NAME[,NAME...]", "2 to 8 names, for Play Locally"),
        "--helper": repeated("helpers", value(str, "NAME", "switch on the helper for this player")),
        "--party": one_of(list(PartyFormat), "the format for three or more; default: stays-on"),
        "--fullscreen": flag("fill the screen"),
        "--windowed": flag("play in a window"),
        "--size": value(_size, "WxH", "play in a window of this size"),
        "--mute": flag("play no sound"),
        "--language": value(_language, "|".join(LANGUAGE_CHOICES), "the window's, for this run"),
        "--seed": {"type": int, "metavar": "N", "help": "make the computer's choices repeatable"},
        "--interface": value(parse_interface, "ADDRESS", "listen and search on this address only"),
        "--broker": repeated(
            "brokers", value(parse_broker, "URL", "also play through mqtt://, mqtts:// or wss://")
        ),
        "--data-dir": value(_folder, "DIR", "where settings, history and progress are kept"),
        "--events": flag("print what happens, one JSON object a line"),
        "--json": flag("print JSON"),
        "--delay": value(_delay, "SECONDS", "the wait before each move; default: 0.6"),
        "--rounds": value(_count(10**9), "N", "default: until the opponent leaves"),
    }


def _member(members: Sequence[Enum]) -> Callable[[str], Enum]:
    by_name = {member.value: member for member in members}

    def read(text: str) -> Enum:
        if member := by_name.get(as_value(text)):
            return member
        raise ValueError(f"{text!r} is not one of {', '.join(by_name)}")

    return read


def _count(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch(r"\s*\d{1,10}\s*", text) and 1 <= int(text) <= most:
            return int(text)
        raise ValueError(f"{text!r} is not a whole number from 1 to {most:,}")

    return read


def _language(text: str) -> str:
    try:
        return read_language(text)
    except ValueError:
        choices = ", ".join(LANGUAGE_CHOICES)
        raise ValueError(f"{text!r} is not one of {choices}") from None


def _delay(text: str) -> float:
    if re.fullmatch(r"\s*(\d+\.?\d*|\.\d+)\s*", text) and float(text) <= MAX_DELAY:
        return float(text)
    raise ValueError(f"{text!r} is not a number of seconds from 0 to {MAX_DELAY}")


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})\s*", text)
    if not found:
        raise ValueError(f"{text!r} is not a size such as 1280x720")
    size = int(found[1]), int(found[2])
    if min(size) < SMALLEST_SIDE or max(size) > LARGEST_SIDE:
        raise ValueError(f"each side must be {SMALLEST_SIDE} to {LARGEST_SIDE}")
    return size


def _folder(text: str) -> Path:
    if not text.strip():
        raise ValueError("the folder's name is empty")
    return Path(text).expanduser()


def _host_id(text: str) -> str:
    return text and parse_game_id(text)


def _explained(read: Callable[[str], object]) -> Callable[[str], object]:
    """argparse would repeat the text, which can hold a password, in place of the cause."""

    def explaining(text: str) -> object:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return explaining
