"""What a mode shows, as plain data, and the view that most modes start from."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from game.engine import Side
from game.match import wording
from game.match.characters import Character, Mood
from game.match.events import Reason, RoundOver
from game.match.match import Match
from game.match.names import DEFAULT_NAMES

Names = Mapping[Side, str]


class Tone(Enum):
    """The colour of words that belong to neither side."""

    TEXT = auto()
    QUIET = auto()
    GOOD = auto()
    ALERT = auto()


class Ending(Enum):
    """How the round went for whoever is at the screen."""

    WON = auto()
    CHAMPION = auto()  # won, and with it the whole match or run
    LOST = auto()
    TIE = auto()


class Card(NamedTuple):
    side: Side
    name: str
    score: int
    lit: bool = False
    pips: tuple[int, int] | None = None  # filled, and in all
    hearts: bool = False  # the pips are lives
    slips: tuple[int, int] | None = None  # left, and in all, where there is a limit
    footer: str = ""
    clock: float | None = None  # seconds left
    icon: str = ""  # in place of the mark, for a champion or on a card that counts something else


class Portrait(NamedTuple):
    """An arcade opponent, in place of its card."""

    character: Character
    mood: Mood
    lit: bool


class Checklist(NamedTuple):
    items: tuple[str, ...]
    current: int
    done: int  # how many are ticked


class Tag(NamedTuple):
    """A few words on a cell."""

    cell: int
    text: str
    tone: Tone


@dataclass(frozen=True)
class View:
    headline: str
    tone: Side | Tone
    note: str
    panels: tuple[Card | Portrait | Checklist | str, ...]  # X's side of the board, and O's
    captions: tuple[str, str]  # above the panels
    in_play: bool  # the board takes moves, from one side or the other
    my_turn: bool
    ending: Ending | None
    star: int | None = None  # a cell that is pointed out
    tags: tuple[Tag, ...] = ()
    numbered: bool = False  # the marks show their order
    pausable: bool = True  # or else the same key goes back
    awaited: bool = False  # someone at another screen is waiting for this player
    up_next: str = ""  # who plays after these two, shown while there are no buttons
    leave_warning: str = ""  # what leaving now would cost
    count_in: float = 0.0  # beats until the round begins
    turn_seconds: int = 0  # a whole turn, if its clock is to be shown round the board

    @property
    def opponent(self) -> Portrait | None:
        return next((each for each in self.panels if isinstance(each, Portrait)), None)


def standard_view(
    match: Match,
    names: Names,
    player: Side | None,
    clocks: Mapping[Side, float | None] | None = None,
) -> View:
    """Whose turn it is or how the round ended, and a card for each side."""
    result = match.result
    my_turn = not (result or match.next_dealt) and player in (None, match.to_move)
    called = {side: side.value if name in DEFAULT_NAMES else name for side, name in names.items()}
    tone: Side | Tone
    if match.next_dealt:
        headline, tone = "The deal", Tone.TEXT
        note = "Watch the order." if match.rules.must_pick else "The first moves are made for you."
    elif result is None:
        tone = match.to_move
        headline = "Your turn" if tone is player else f"{called[match.to_move]} to move"
        note = _instruction(match) if my_turn else ""
        note = note or _match_point(match, {**called, player: "you"} if player else called)
    elif result.winner is None:
        headline, tone = "It's a tie", Tone.TEXT
        note = "The board is full. A new round is on its way."
    else:
        tone = result.winner
        headline = "You win" if tone is player else f"{called[result.winner]} wins"
        headline += " the match" if match.champion else ""
        loser = result.winner.other
        note = _cause(match, result, "You" if loser is player else called[loser])
    return View(
        headline,
        tone,
        note,
        panels=tuple(card(match, side, names[side], (clocks or {}).get(side)) for side in Side),
        captions=(match.rules.value.title(), wording.match_length(match.first_to)),
        in_play=result is None,
        my_turn=my_turn,
        ending=_ending(match, player),
        numbered=bool(result and result.reason is Reason.SLIPS and match.rules.must_pick),
    )


def card(match: Match, side: Side, name: str, clock: float | None = None) -> Card:
    slips, limit = match.slips[side], match.slip_limit
    return Card(
        side,
        name,
        match.score[side],
        lit=side is (match.result.winner if match.result else match.to_move),
        pips=(match.score[side], match.first_to) if match.first_to else None,
        slips=(limit - slips, limit) if limit else None,
        footer=f"Slips: {slips}" if match.rules.must_pick and not limit else "",
        clock=clock,
        icon="trophy" if match.champion is side else "",
    )


def _instruction(match: Match) -> str:
    if match.must_pick:
        return "Pick your oldest mark."
    return "Now pick an empty cell." if match.lifted else ""


def _match_point(match: Match, called: Names) -> str:
    if len(match.match_point) > 1:
        return "Match point for both: this round decides it."
    return "".join(f"Match point for {called[side]}." for side in match.match_point)


def _cause(match: Match, result: RoundOver, loser: str) -> str:
    if result.reason is not Reason.LINE:
        return wording.FORFEITS[result.reason].format(loser)
    lines = " and ".join(wording.LINES[line] for line in match.position.lines)
    score = sorted(match.score.values(), reverse=True)
    final = " The match ends {} to {}.".format(*score) if match.champion else ""
    return f"{match.to_move.other.value} completed {lines}.{final}"


def _ending(match: Match, player: Side | None) -> Ending | None:
    if match.result is None:
        return None
    if match.result.winner is None:
        return Ending.TIE
    if player not in (None, match.result.winner):
        return Ending.LOST
    return Ending.CHAMPION if match.champion else Ending.WON
