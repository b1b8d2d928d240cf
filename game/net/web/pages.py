"""What a phone is told to show. The page draws it as it comes, and knows no rule."""

import math
from collections.abc import Sequence

from msgspec import Struct

from game.ai.coach import cell_name
from game.engine import Side
from game.engine.bitboard import CELLS
from game.match import wording
from game.match.events import (
    Event,
    Lifted,
    Moved,
    Restored,
    RoundStarted,
    Slipped,
    Standing,
    Undone,
)
from game.match.match import Match
from game.match.modes.mode import Command
from game.match.modes.view import Card, View
from game.match.recap import Recap


class Door(Struct, frozen=True, tag="door"):
    """Asks for a name."""

    title: str
    note: str = ""
    button: str = "Join"


class Player(Struct, frozen=True):
    side: Side
    name: str
    score: int
    lit: bool
    footer: str
    clock: int | None


class Board(Struct, frozen=True):
    marks: tuple[Side | None, ...]  # by cell, so that their age does not show
    pulsing: int | None
    lifted: int | None
    lines: tuple[tuple[int, ...], ...]


class Change(Struct, frozen=True):
    """The latest thing that happened on the board, to be heard, felt and read out."""

    number: int
    cue: str
    text: str
    cell: int | None = None
    moved_from: int | None = None


class Button(Struct, frozen=True):
    id: str
    label: str
    question: tuple[str, str] | None = None


class Screen(Struct, frozen=True, tag="screen"):
    headline: str
    tone: str = "text"  # "x", "o", or a `Tone` in lower case
    note: str = ""
    caption: str = ""
    players: tuple[Player, ...] = ()
    board: Board | None = None
    my_turn: bool = False
    step: tuple[int, int] = (0, 0)  # the round and the turn, by which a late tap is known
    change: Change | None = None
    ending: str | None = None
    buttons: tuple[Button, ...] = ()
    leave_warning: str = ""
    standings: tuple[Standing, ...] = ()


Page = Door | Screen


class Feed:
    """Follows a match, and turns any view of it into a screen."""

    def __init__(self, match: Match) -> None:
        self.recap = Recap(match, self._describe)
        self._match = match
        self._rounds = self._turns = self._changes = 0
        self._change: Change | None = None
        match.listen(self._hear)

    def update(self, seconds: float) -> None:
        self.recap.update(seconds)

    def screen(
        self, view: View, commands: Sequence[Command] = (), standings: Sequence[Standing] = ()
    ) -> Screen:
        match, view = self._match, self.recap.add_to(view)
        position = self.recap.position or match.position
        shows_oldest = match.rules.shows_oldest and match.result is None
        board = Board(
            marks=tuple(position.owner(cell) for cell in CELLS),
            pulsing=position.oldest if shows_oldest else None,
            lifted=None if self.recap.running else match.lifted,
            lines=tuple(position.lines),
        )
        has_slipped = view.my_turn and self._change is not None and self._change.cue == "slip"
        return Screen(
            headline=view.headline,
            tone=view.tone.name.lower(),
            note=wording.slip(match) if has_slipped else view.note,
            caption=" · ".join(filter(None, view.captions)),
            players=tuple(_player(card) for card in view.panels if isinstance(card, Card)),
            board=board,
            my_turn=view.my_turn,
            step=(self._rounds, self._turns),
            change=self._change,
            ending=view.ending.name.lower() if view.ending else None,
            buttons=tuple(Button(each.id, each.label, each.question) for each in commands),
            leave_warning=view.leave_warning,
            standings=tuple(standings),
        )

    def _hear(self, event: Event) -> None:
        if isinstance(event, RoundStarted | Restored | Undone):
            self._rounds += 1
            self._change = None
        elif isinstance(event, Moved):
            self._turns += 1
        self.recap.hear(event)

    def _describe(self, event: Event) -> None:
        if not isinstance(event, Moved | Lifted | Slipped):
            return
        self._changes += 1
        who, where, origin = event.side.value, cell_name(event.cell), None
        if isinstance(event, Lifted):
            cue, text = "lift", f"{who} lifts {where}."
        elif isinstance(event, Slipped):
            cue, text = "slip", f"{who} slips: {where} is not the oldest mark."
        else:
            cue, text = f"place_{who.lower()}", f"{who} plays {where}."
            if event.vacated:
                text += f" {cell_name(event.vacated).capitalize()} is empty again."
                origin = event.vacated if self._match.rules.must_pick else None
        self._change = Change(self._changes, cue, text, event.cell, origin)


def _player(card: Card) -> Player:
    clock = None if card.clock is None else math.ceil(card.clock)
    footer = f"Slips left: {card.slips[0]}" if card.slips else card.footer
    return Player(card.side, card.name, card.score, card.lit, footer, clock)
