"""Players' names, which are typed, stored and sent to an opponent under one limit."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from game.i18n import N_, NN_
from game.match.graphemes import BLANK, MODIFIER, printable, shorten

MAX_NAME = 12  # code points
MIN_PLAYERS, MAX_PLAYERS = 2, 8
DEFAULT_NAMES = ("Player 1", "Player 2")
NO_ROOM = NN_(
    "There is only room for {count} player.", "There is only room for {count} players.", MAX_PLAYERS
)

_COMMAS = ",\uff0c\u3001\u060c"  # also as Chinese, Japanese and Arabic keyboards type them
_QUOTES = "\"'\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"  # editors curl them, in many ways
_LISTED = re.compile(
    rf'\s*(?:"(?P<escaped>(?:[^"]|"")*)"|[{_QUOTES}](?P<quoted>.*?)[{_QUOTES}])\s*(?=[{_COMMAS}]|$)'
    rf"|(?P<bare>[^{_COMMAS}]+)"
)


def legible(text: str) -> str:
    """Text that is safe to draw or print: on one line, singly spaced, with no control codes."""
    return " ".join(filter(None, map(printable, text.split())))


@lru_cache(maxsize=256)
def clean_name(text: str) -> str:
    """Empty if nothing of it would show. Accents are composed, so that a letter counts once."""
    name = shorten(unicodedata.normalize("NFC", legible(text)), MAX_NAME).rstrip()
    return name if name_key(name) else ""


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """The same for names that differ only in case, in width, or in characters that don't show."""
    shown = " ".join(BLANK.sub(" ", MODIFIER.sub("", name)).split())
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", shown).casefold())


def number_in(name: str) -> int:
    """The number of a player who gave no name, or else 0."""
    found = re.fullmatch(r"Player ([1-9][0-9]*)", name)
    return int(found[1]) if found else 0


def numbered_name(number: int) -> str:
    """How the settings, the event stream and the protocol write a player who gave no name."""
    return f"Player {number}"


def chosen(name: str) -> str:
    """A name as it was stored or sent, or "" if nobody chose it."""
    return "" if number_in(name) else name


def unused_name(players: Sequence[str], place: int = 0) -> str:
    """For one who gives no name: by their `place` in the list, or else as the last."""
    taken = {name_key(name) for name in players}
    numbers = count(place or len(players) + 1)
    return next(numbered_name(n) for n in numbers if f"player {n}" not in taken)


def renamed(players: Sequence[str], name: str, becomes: str) -> tuple[str, ...]:
    """One whose new name is empty, or another player's, gets a number."""
    others = [each for each in players if name_key(each) != name_key(name)]
    is_free = becomes and name_key(becomes) not in map(name_key, others)
    return tuple(
        each if each in others else becomes if is_free else unused_name(others, place)
        for place, each in enumerate(players, start=1)
    )


def check_newcomer(name: str, players: Sequence[str]) -> None:
    """Raises `ValueError`, with a message for the players."""
    if not name:
        raise ValueError(N_("A name needs at least one character."))
    if name_key(name) in map(name_key, players):
        raise ValueError(N_("{name} is playing already.", name=name))
    if len(players) >= MAX_PLAYERS:
        raise ValueError(NO_ROOM)


def read_players(text: str) -> tuple[str, ...]:
    """Names between commas, in quotes if they hold one. Raises `ValueError`."""
    players: list[str] = []
    listed = _split(text)
    for typed in _split(listed[0]) if len(listed) == 1 else listed:  # the whole may be in quotes
        if len(unicodedata.normalize("NFC", typed)) > MAX_NAME:
            raise ValueError(
                NN_(
                    "{name}... is longer than {count} character.",
                    "{name}... is longer than {count} characters.",
                    MAX_NAME,
                    name=clean_name(typed),
                )
            )
        if name := clean_name(typed):
            check_newcomer(name, players)
            players.append(name)
    if len(players) < MIN_PLAYERS:
        raise ValueError(
            NN_(
                "It takes {least} to {count} name, with commas between.",
                "It takes {least} to {count} names, with commas between.",
                MAX_PLAYERS,
                least=MIN_PLAYERS,
            )
        )
    return tuple(players)


def _split(text: str) -> list[str]:
    return [
        legible(found["bare"] or found["quoted"] or (found["escaped"] or "").replace('""', '"'))
        for found in _LISTED.finditer(text)
    ]


def write_players(players: Sequence[str]) -> str:
    def quoted(name: str) -> str:
        is_plain = name[0] not in _QUOTES and not set(name) & {'"', *_COMMAS}
        return name if is_plain else '"' + name.replace('"', '""') + '"'

    return ", ".join(map(quoted, players))
