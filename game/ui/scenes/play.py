"""A match on the screen. A mode says who the players are, and what can be done between rounds."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from game.engine import Rules, Side, evaluate
from game.engine.bitboard import CELLS
from game.match.events import (
    Event,
    Lifted,
    Moved,
    Reason,
    Restored,
    RoundOver,
    RoundStarted,
    Slipped,
    Undone,
)
from game.match.match import Match, Refused
from game.storage.settings import Settings
from game.ui import theme, wording
from game.ui.audio.cues import Cue
from game.ui.canvas import Canvas
from game.ui.controls import Control, Kind, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action, Intent, PickCell, Press
from game.ui.scenes.scene import Scene
from game.ui.theme import SIDE_INK, Ink
from game.ui.widgets.arena import Arena, arena
from game.ui.widgets.board import BoardView, cell_box, draw_cursor, draw_ghost, prebake_board
from game.ui.widgets.buttons import Choice, button_row
from game.ui.widgets.card import Card, draw_card
from game.ui.widgets.recap import Recap
from game.ui.widgets.sparks import draw_fireworks

if TYPE_CHECKING:
    from game.ui.app import App

_CENTRE = 5
_LAST_TICKS = 3


def is_final_move(event: Event, match: Match) -> bool:
    """Saving for Continue now would resume a finished round that the history has not yet got."""
    return isinstance(event, Moved) and match.result is not None


class PlayScene(Scene):
    def __init__(self, app: App, match: Match, player: Side | None) -> None:
        """`player` is the side played at this screen, or None if both are."""
        super().__init__(app)
        self.match = match
        self.player = player
        self.view = BoardView()
        self.cursor = _CENTRE
        self.recap = Recap(match, self._animate)
        self._remark, self._remark_left = "", 0.0
        self._since_result = math.inf
        self._guard_left = 0.0
        self._follows_result = False
        self._last_tick: int | None = None
        match.listen(self.hear)

    # What a mode decides

    def choose(self, cell: int) -> None:
        """Hands a chosen cell on. Raises `Refused`."""
        raise NotImplementedError

    def advance(self, seconds: float) -> None:
        """Lets time pass in the match."""

    def name(self, side: Side) -> str:
        settings = self.app.settings
        if self.player is None:
            return settings.x_name if side is Side.X else settings.o_name
        return settings.x_name if side is self.player else "Computer"

    def buttons(self) -> list[Choice]:
        return []

    def captions(self) -> tuple[str, str]:
        return self.match.rules.value.title(), wording.match_length(self.match.first_to)

    def clock(self, side: Side) -> float | None:
        """Seconds to show by the side's card."""
        return None

    def decorate(self, canvas: Canvas, board: Box) -> None:
        """Draws over the board."""

    @property
    def takes_moves(self) -> bool:
        return self.match.result is None

    @property
    def is_live(self) -> bool:
        return self.takes_moves

    @property
    def is_celebrating(self) -> bool:
        return self.match.champion is not None and self.player in (None, self.match.champion)

    @property
    def my_turn(self) -> bool:
        return self.takes_moves and self.player in (None, self.match.to_move)

    def headline(self) -> tuple[str, Ink]:
        match = self.match
        if match.result is None:
            mover = self._short_name(match.to_move)
            text = "Your turn" if match.to_move is self.player else f"{mover} to move"
            return text, SIDE_INK[match.to_move]
        winner = match.result.winner
        if winner is None:
            return "It's a tie", Ink.TEXT
        text = "You win" if winner is self.player else f"{self._short_name(winner)} wins"
        return text + (" the match" if match.champion else ""), SIDE_INK[winner]

    def note(self) -> str:
        match, result = self.match, self.match.result
        if result is None:
            if self.my_turn and match.must_pick:
                return "Pick your oldest mark."
            return "Now pick an empty cell." if self.my_turn and match.lifted else ""
        if result.winner is None:
            return "The board is full. A new round is on its way."
        if result.reason is Reason.LINE:
            lines = " and ".join(wording.LINES[line] for line in match.position.lines)
            score = sorted(match.score.values(), reverse=True)
            final = " The match ends {} to {}.".format(*score) if match.champion else ""
            return f"{result.winner.value} completed {lines}.{final}"
        loser = result.winner.other
        return wording.FORFEITS[result.reason].format(
            "You" if loser is self.player else self._short_name(loser)
        )

    def card(self, side: Side) -> Card:
        match, result, clock = self.match, self.match.result, self.clock(side)
        won = result is not None and result.winner is side
        ticking = (
            won and self._since_result < theme.SCORE_TICK and not self.app.settings.reduced_motion
        )
        return Card(
            side,
            self.name(side),
            match.score[side],
            lit=won or (self.takes_moves and match.to_move is side),
            pips=(match.score[side], match.first_to) if match.first_to else None,
            footer=f"Slips: {match.slips[side]}" if match.rules is Rules.MEMORY else "",
            clock=clock,
            icon="trophy" if won and (match.champion or self.is_celebrating) else "",
            since_scored=self._since_result if ticking else math.inf,
        )

    # Events and time

    def hear(self, event: Event) -> None:
        self._remark_left = 0.0
        if isinstance(event, RoundStarted | Undone | Restored):
            self._since_result = math.inf
            self.recap.stop()
            if not (isinstance(event, Undone) and self.focus != self.last_focus):  # on the strip
                self.focus = None
        if isinstance(event, RoundStarted):
            self.cursor = _CENTRE
            self._guard_left = theme.DOUBLE_PRESS if self._follows_result else 0
        elif isinstance(event, Moved):
            self._guard_left = 0.0
        elif isinstance(event, Restored):
            self.recap.start()
        elif isinstance(event, RoundOver):
            self._since_result = 0.0
            self.hold_confirmations()
            self.app.wake(theme.CELEBRATION if self.is_celebrating else 1)
        elif isinstance(event, Slipped) and self.my_turn:
            self.remark("A slip: that isn't your oldest mark. Pick again.")
        self._follows_result = self.match.result is not None
        if not self.recap.running or isinstance(event, Restored):
            self._animate(event)

    def update(self, seconds: float) -> None:
        self._remark_left -= seconds
        self._guard_left -= seconds
        self._since_result += seconds
        self.view.update(seconds)
        self.recap.update(seconds)
        if not self.recap.running:
            self.advance(seconds)
            self._tick()

    def remark(self, text: str) -> None:
        """Says, for a moment, why something did not work."""
        self._remark, self._remark_left = text, theme.REMARK if text else 0

    def refuse(self, text: str) -> None:
        self.app.sound(Cue.REFUSE)
        self.remark(text)

    def hold_confirmations(self, seconds: float = theme.RESULT_GUARD) -> None:
        """New buttons or a new board are coming up under a finger that may still be pressing."""
        self._guard_left, self.focus, self.last_focus = seconds, None, ""

    def guarded(self, press: Callable[[], object]) -> Callable[[], None]:
        def unless_too_soon() -> None:
            if self._guard_left <= 0 or self.takes_moves:
                self.app.sound(Cue.CONFIRM)
                press()

        return unless_too_soon

    def _animate(self, event: Event) -> None:
        self.app.wake()
        self.view.hear(event)
        for cue in self._cues(event):
            self.app.sound(cue)

    def _cues(self, event: Event) -> list[Cue]:
        match event:
            case Moved(side, _, vacated):
                placed = Cue.PLACE_X if side is Side.X else Cue.PLACE_O
                breaks = vacated and self.match.rules is not Rules.MEMORY
                return [placed, Cue.LEAVE] if breaks else [placed]
            case RoundOver(_, None):
                return [Cue.TIE]
            case RoundOver(_, winner) if self.player in (None, winner):
                return [Cue.CHAMPION if self.is_celebrating else Cue.WIN]
        simple = {Lifted: Cue.LIFT, Slipped: Cue.SLIP, Undone: Cue.UNDO, RoundOver: Cue.LOSE}
        return [cue for kind, cue in simple.items() if isinstance(event, kind)]

    def _tick(self) -> None:
        left = self.clock(Side.X) or self.clock(Side.O)
        second = math.ceil(left) if left else None
        if second and second != self._last_tick and second <= _LAST_TICKS:
            self.app.sound(Cue.TICK)
        self._last_tick = second

    # Input

    def handle(self, intent: Intent) -> None:
        if isinstance(intent, PickCell):
            if self.takes_moves:
                self._pick(intent.cell)
        elif not self._is_a_stray_confirmation(intent):
            super().handle(intent)

    def _is_a_stray_confirmation(self, intent: Intent) -> bool:
        """A press for the button that led here, doubled or late, must not play the centre."""
        return (
            self._guard_left > 0
            and isinstance(intent, Press)
            and Action.CHOOSE in intent.actions
            and self.cursor == _CENTRE
            and self.takes_moves
        )

    def board_prompt(self) -> Prompt:
        if not self.takes_moves:
            return self.choose_prompt()
        return self.choose_prompt("Pick" if self.match.must_pick else "Place")

    def default_focus(self) -> str:
        return f"cell {self.cursor}" if self.takes_moves else self.last_focus

    def focus_on(self, control: Control) -> None:
        super().focus_on(control)
        if control.kind is Kind.CELL:
            self.cursor = int(control.name[-1])

    def _pick(self, cell: int) -> None:
        self.cursor = cell
        self.focus = self.last_focus = f"cell {cell}"
        if self.recap.running:
            self.refuse("Watch the last moves first.")
            return
        try:
            self.choose(cell)
        except Refused as refusal:
            if refusal.why in wording.REFUSALS:
                self.refuse(wording.REFUSALS[refusal.why])
                self.view.shake(cell)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        places = arena(canvas)
        self.draw_sides(canvas, places)
        self.draw_middle(canvas, places.board)
        text, ink = ("The last moves", Ink.TEXT) if self.recap.running else self.headline()
        canvas.text(text.upper(), 0, places.headline.y, theme.HEADLINE, ink)
        if self._remark_left > 0:
            canvas.paragraph(self._remark, places.note, ink=Ink.ALERT)
        else:
            canvas.paragraph("Watch the order." if self.recap.running else self.note(), places.note)
        choices = [(label, self.guarded(press)) for label, press in self.buttons()]
        button_row(canvas, places.buttons, choices, Kind.BOARD_BUTTON)
        result = self.match.result
        if (
            result
            and result.winner
            and self.is_celebrating
            and not self.app.settings.reduced_motion
        ):
            draw_fireworks(canvas, SIDE_INK[result.winner], self._since_result)

    def prebake(self, canvas: Canvas) -> Iterator[None]:
        yield from prebake_board(canvas, arena(canvas).board)
        evaluate(self.match.position)  # solves the game
        yield

    def draw_sides(self, canvas: Canvas, places: Arena) -> None:
        for side, box in zip(Side, places.cards, strict=True):
            draw_card(canvas, box, self.card(side))
        for text, box in zip(self.captions(), places.captions, strict=True):
            canvas.text(text, box.x, box.y, theme.SMALL, Ink.QUIET, room=box.width)

    def draw_middle(self, canvas: Canvas, board: Box) -> None:
        match, recapping = self.match, self.recap.running
        self.view.draw(
            canvas,
            board,
            self.recap.position or match.position,
            still=self.app.settings.reduced_motion,
            lifted=None if recapping else match.lifted,
            show_oldest=match.rules is Rules.INFINITE and match.result is None,
        )
        if self.takes_moves:
            for cell in CELLS:
                press = partial(self._pick, cell)
                canvas.add(Control(f"cell {cell}", cell_box(board, cell), press, Kind.CELL))
            if canvas.focus == f"cell {self.cursor}" and not recapping:
                self._draw_cursor(canvas, board)
        if not recapping:
            self.decorate(canvas, board)

    def _draw_cursor(self, canvas: Canvas, board: Box) -> None:
        match = self.match
        draw_cursor(
            canvas, board, self.cursor, SIDE_INK[match.to_move] if self.my_turn else Ink.EDGE
        )
        if self.my_turn and not match.must_pick and match.position.owner(self.cursor) is None:
            draw_ghost(canvas, board, self.cursor, match.to_move)

    def _short_name(self, side: Side) -> str:
        """The mark says more than a name that nobody chose."""
        name = self.name(side)
        return side.value if name in (Settings.x_name, Settings.o_name) else name
