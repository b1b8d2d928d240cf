"""Rounds as text: the cells in the order played, with `O:` in front if O started."""

import re
import unicodedata

from game.engine.position import Round, Rules, Side

MAX_MOVES = 10_000
MAX_CHARACTERS = 10 * MAX_MOVES

_STARTER = re.compile(r"([xo]):", re.IGNORECASE)
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"


class NotationError(ValueError):
    """Text that is not a round. Text that is one, but breaks the rules, is an `IllegalMove`."""

    def __init__(self, *args: object, stray: str = "") -> None:
        super().__init__(*args)
        self.stray = stray  # the character that is not a cell. Empty if the text is too long


def write_round(round_: Round) -> str:
    prefix = "O:" if round_.starter is Side.O else ""
    return prefix + "".join(map(str, round_.moves))


def read_round(text: str, rules: Rules = Rules.INFINITE) -> Round:
    """Reads notation as people type and paste it. Raises `NotationError` or `IllegalMove`."""
    if len(text) > MAX_CHARACTERS:
        raise NotationError(f"the text is longer than {MAX_CHARACTERS:,} characters")
    plain = unicodedata.normalize("NFKC", text)
    cells = "".join(c for c in plain if not _is_separator(c)).strip(_QUOTES)
    starter = Side.X
    if prefix := _STARTER.match(cells):
        starter, cells = Side(prefix[1].upper()), cells[prefix.end() :]
    if stray := re.search("[^1-9]", cells):
        problem = f"move {stray.start() + 1}: {stray[0]!r} is not a cell from 1 to 9"
        raise NotationError(problem, stray=stray[0])
    if len(cells) > MAX_MOVES:
        raise NotationError(f"the round is longer than {MAX_MOVES:,} moves")
    return Round.of(rules, starter, map(int, cells))


def _is_separator(character: str) -> bool:
    """Spaces, commas, dashes of any length, and invisible marks such as a byte-order mark."""
    return (
        character.isspace()
        or character in ",\u2212"
        or unicodedata.category(character) in ("Pd", "Cf")
    )
