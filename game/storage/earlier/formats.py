"""The lines of the .jsonl files. Fields that the import has no use for are left out."""

from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.ai.opponent import Level
from game.ai.rating import HIGHEST, LOWEST
from game.engine import Rules, Side
from game.i18n import NP_
from game.match.events import Reason
from game.match.match import MAX_COUNT, Count, ModeName
from game.match.names import DEFAULT_NAMES

T = TypeVar("T")
Fields = dict[str, Any]


def parse(text: str) -> Fields:
    try:
        return msgspec.json.decode(text, type=Fields)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise ValueError(NP_("cause", "not a JSON object")) from None


def convert(value: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(error) from None


def moment(text: str) -> datetime:
    """An ISO 8601 date, with or without a time. Python 3.10 doesn't know its `Z`."""
    try:
        return datetime.fromisoformat(text.replace("Z", "+00:00"))
    except ValueError:
        raise ValueError("bad date") from None


class RoundLine(Struct, kw_only=True):
    date: str
    mode: ModeName
    rules: Rules
    level: Level | None = None
    side: Side | None = None
    opponent: str | None = None
    winner: Side | None = None
    reason: Reason
    assisted: bool
    moves: str
    slips: Count  # the player's or, in local play, both sides'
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


class NameLine(Struct):
    """Names that were used, a player's face, or a rename."""

    used: list[str] = []
    name: str = ""
    face: str = ""
    becomes: str | None = None  # empty to forget the name
    date: str = ""  # a rename holds for the rounds up to this date,
    rounds: Count = MAX_COUNT  # within this many lines of the history


class ScoreLine(Struct):
    initials: str
    score: Count
    stage: Annotated[int, Meta(ge=1, le=MAX_COUNT)]
    date: str
    won: bool = False
    run_id: str = ""


class DailyLine(Struct):
    daily: str
    result: Literal["missed", "solved", "shown", "uncounted"] | None = None  # 1.0 counted no tries


class PuzzleLine(Struct):
    puzzle: Count
    solved: bool


class RatingLine(Struct):
    rules: Rules
    rating: Annotated[int, Meta(ge=LOWEST, le=HIGHEST)]
    round_id: str = ""


class DealLine(Struct):
    deal: tuple[Annotated[int, Meta(ge=1, le=9)], ...]
