"""The lines of the .jsonl files. They may have been edited, so damage raises a `ValueError`."""

import json
import re
import zlib
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.ai.opponent import Level, best_moves
from game.ai.rating import HIGHEST, LOWEST
from game.engine import Rules, Side
from game.engine.position import MARKS_KEPT
from game.i18n import NP_
from game.match.events import Reason
from game.match.match import MAX_COUNT, Count, ModeName, replay
from game.match.names import DEFAULT_NAMES, clean_name, name_key
from game.match.tips import Tip

T = TypeVar("T")
Fields = dict[str, Any]

_CHECKED = ("rules", "side", "moves", "winner", "reason", "best_moves")
# The fields that hold one of a few words, which a person may have written in either case.
_WORDS = {
    **dict.fromkeys(("mode", "rules", "level", "reason", "result"), str.lower),
    **dict.fromkeys(("side", "winner"), str.upper),
}


def version_in(text: str) -> int:
    """The version that JSON text declares, or 0. It need not be whole, or of a known shape."""
    found = re.search(r'"version"\s*:\s*"?(\d{1,9})', text, re.IGNORECASE)
    return int(found[1]) if found else 0


def parse(text: str) -> Fields:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(text), dict):
            return fields
    raise ValueError(NP_("cause", "not a JSON object"))


def convert(fields: Fields, kind: type[T]) -> T:
    """Checks the fields against a Struct's annotations, and ignores unknown ones."""
    words = {
        name: fold(word.strip())
        for name, fold in _WORDS.items()
        if isinstance(word := fields.get(name), str)
    }
    try:
        return msgspec.convert(fields | words, kind, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(error) from None


def moment(text: str) -> datetime:
    """An ISO 8601 date, with or without a time. Python 3.10 doesn't know its `Z`."""
    try:
        return datetime.fromisoformat(text.replace("Z", "+00:00"))
    except ValueError:
        raise ValueError("bad date") from None


class RoundLine(Struct, kw_only=True):
    """The counts are of the player's moves or, in local play, of both sides'."""

    date: str
    mode: ModeName
    rules: Rules
    level: Level | None = None
    side: Side | None = None
    opponent: Any = ""
    winner: Side | None = None
    reason: Reason
    assisted: bool
    moves: str
    slips: Count
    best_moves: Count = 0
    dealt: Count = 0
    round_id: str = ""  # shared by the lines of a round that was undone or ended again
    undone: bool = False
    names: tuple[str, str] = DEFAULT_NAMES
    match_id: str = ""
    score: tuple[Count, Count] | None = None
    decides: bool = False
    champion: Side | None = None
    party: tuple[tuple[str, Count], ...] | None = None  # the standings, empty until it is won
    places: tuple[Count, ...] = ()
    everyone: tuple[str, ...] = ()
    wins: tuple[Count, ...] = ()  # those of everyone

    @staticmethod
    def read(fields: Fields) -> "RoundLine":
        """Only a line whose checksum fails is replayed, which takes far longer than reading it."""
        checked = " ".join(str(fields.get(name)) for name in _CHECKED)
        is_trusted = fields.get("check") == zlib.crc32(checked.encode(errors="replace"))
        line = convert(fields if is_trusted else fields | {"best_moves": 0}, RoundLine)
        line.date = moment(line.date).isoformat()
        line.opponent = "".join(filter(str.isprintable, str(line.opponent or "")))
        line.names = line.known_names()
        if not is_trusted:
            round_ = replay(line.moves, line.rules, line.winner, line.reason)
            line.best_moves = sum(
                line.side in (None, position.to_move) and cell in best_moves(position)
                for position, cell in [*zip(round_.positions(), round_.moves, strict=False)][
                    line.dealt :
                ]
            )
        return line

    def known_names(self) -> tuple[str, str]:
        """Online, our default name is Player 1, and an opponent with no name has none."""
        x, o = map(clean_name, self.names)
        if self.mode is not ModeName.ONLINE:
            return x, o
        own, other = o if self.side is Side.O else x, clean_name(self.opponent)
        own = DEFAULT_NAMES[0] if own in DEFAULT_NAMES else own
        other = "" if other in DEFAULT_NAMES or name_key(other) == name_key(own) else other
        return (other, own) if self.side is Side.O else (own, other)

    @property
    def form(self) -> tuple[int, int, int, int]:
        """Moves, best moves, picks and slips."""
        picks = self._moves_after(max(self.dealt, 2 * MARKS_KEPT)) * self.rules.must_pick
        return self._moves_after(self.dealt), self.best_moves, picks, self.slips

    def _moves_after(self, plies: int) -> int:
        cells = self.moves.removeprefix("O:")
        if self.side is None:
            return max(0, len(cells) - plies)
        opened = self.side is (Side.X if cells == self.moves else Side.O)
        return max(0, (len(cells) + opened) // 2 - (plies + opened) // 2)


class RenameLine(Struct):
    """Holds for the history's first `rounds` lines, as far as they are dated up to `date`."""

    date: str
    name: str
    becomes: str  # empty to forget the name
    rounds: Count | None = None

    def __post_init__(self) -> None:
        self.name, self.becomes = clean_name(self.name), clean_name(self.becomes)
        self.date = moment(self.date).isoformat()
        if not self.name:
            raise ValueError(NP_("cause", "no name"))


class UsedLine(Struct):
    used: list[str] | str


class FaceLine(Struct):
    name: str
    face: str


class ScoreLine(Struct):
    initials: str
    score: Count
    stage: Annotated[int, Meta(ge=1, le=MAX_COUNT)]
    date: str
    won: bool = False
    run_id: str = ""


class PuzzleLine(Struct):
    puzzle: Count
    solved: bool


class DailyLine(Struct):
    daily: str
    result: Literal["missed", "solved", "shown", "uncounted"] | None = None  # 1.0 counted no tries


class RatingLine(Struct):
    rules: Rules
    rating: Annotated[int, Meta(ge=LOWEST, le=HIGHEST)]
    round_id: str = ""


class DealLine(Struct):
    deal: tuple[Annotated[int, Meta(ge=1, le=9)], ...]


class TipLine(Struct):
    tip: Tip
