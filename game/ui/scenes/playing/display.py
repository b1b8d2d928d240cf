"""A mode as it is seen and heard. The match changes at once, and the display catches up."""

import math
from collections.abc import Iterator

from game.engine import Side, evaluate
from game.match import wording
from game.match.characters import Mood
from game.match.events import Event, Slipped
from game.match.modes.mode import Mode
from game.match.modes.view import Card, Ending, Portrait, View
from game.match.recap import Recap
from game.ui import theme
from game.ui.audio.cues import ENDING_CUES, Cue, cues_for
from game.ui.geometry import Box, Spot
from game.ui.render.canvas import Canvas
from game.ui.services import Services
from game.ui.theme import SIDE_INK, TONE_INK, Ink
from game.ui.widgets import board
from game.ui.widgets.arena import arena
from game.ui.widgets.card import draw_panel
from game.ui.widgets.clock_ring import draw_clock_ring
from game.ui.widgets.face import draw_portrait, ink_of, prebake_portrait
from game.ui.widgets.sparks import draw_fireworks


class Display:
    def __init__(self, ui: Services, mode: Mode) -> None:
        self.view = mode.view()  # as of the last `catch_up`
        self.recap = Recap(mode.match, self._animate)
        self.time = 0.0
        self._ui = ui
        self._mode = mode
        self._board = board.BoardView()
        self._remark, self._remark_until = "", 0.0
        self._ended_at = -math.inf
        self._scored_at = dict.fromkeys(Side, -math.inf)
        self._last_second = 0
        self._mood_before, self._reacted_at = Mood.CALM, -math.inf
        self.recap.start()

    @property
    def clock(self) -> float:
        """The seconds left on whichever clock is running, or 0."""
        return max((each.clock or 0) if isinstance(each, Card) else 0 for each in self.view.panels)

    def update(self, seconds: float) -> None:
        self.time += seconds
        self._board.update(seconds)
        self.recap.update(seconds)
        if self.view.count_in:
            self.catch_up()

    def hear(self, event: Event) -> None:
        self.say("")
        if isinstance(event, Slipped) and self._mode.player in (None, event.side):
            self.say(wording.slip(self._mode.match, event.cell))
        self.recap.hear(event)

    def catch_up(self) -> None:
        """Takes the mode's present view, and marks how it differs from the last."""
        before = self.view
        view = self.view = self._mode.view()
        if view.ending and view.ending is not before.ending:
            self._ended_at = self.time
            self._ui.sound(ENDING_CUES[view.ending])
        for old, new in zip(before.panels, view.panels, strict=True):
            if isinstance(old, Card) and isinstance(new, Card) and new.score == old.score + 1:
                self._scored_at[new.side] = self.time
        if before.opponent and view.opponent and before.opponent.mood is not view.opponent.mood:
            self._mood_before, self._reacted_at = before.opponent.mood, self.time
        second = math.ceil(view.count_in or self.clock)
        if 0 < second <= theme.HURRY and second != self._last_second:
            self._ui.wake()
            self._ui.sound(Cue.TICK)
        self._last_second = second

    def say(self, text: str) -> None:
        """Shows a remark in place of the note, for a moment."""
        self._remark, self._remark_until = text, self.time + theme.REMARK

    def carry(self, spot: Spot | None) -> None:
        """Shows the lifted mark under the pointer, or no longer."""
        self._board.carried = spot

    def refuse(self, why: str, cell: int | None = None) -> None:
        self._ui.sound(Cue.REFUSE)
        self.say(why)
        if cell:
            self._board.shake(cell)

    def prebake(self, canvas: Canvas) -> Iterator[None]:
        yield from board.prebake_board(canvas, arena(canvas).board)
        if opponent := self.view.opponent:
            yield from prebake_portrait(canvas, arena(canvas).cards[1], opponent.character)
        evaluate(self._mode.match.position)  # solves the game
        yield

    def draw(self, canvas: Canvas, view: View, cursor: int | None) -> None:
        places, still = arena(canvas), self._ui.settings.reduced_motion
        for side, panel, box in zip(Side, view.panels, places.cards, strict=True):
            if isinstance(panel, Portrait):
                age = math.inf if still else self.time - self._reacted_at
                draw_portrait(canvas, box, panel, self._mood_before, age)
            else:
                age = math.inf if still else self.time - self._scored_at[side]
                draw_panel(canvas, box, panel, age)
        if view.opponent and view.in_play:
            self._draw_timing(canvas, places.board, view, ink_of(view.opponent.character))
        for text, box in zip(view.captions, places.captions, strict=True):
            canvas.text(text, box.x, box.y, theme.SMALL, Ink.QUIET, room=box.width)
        canvas.paragraph(view.up_next, places.buttons, theme.LABEL, Ink.QUIET)
        match, recap = self._mode.match, self.recap
        self._board.draw(
            canvas,
            places.board,
            recap.position or match.position,
            still=still,
            lifted=None if recap.running else match.lifted,
            show_oldest=match.rules.shows_oldest and match.result is None,
            numbered=view.numbered,
        )
        view = recap.add_to(view)
        if not recap.running:
            self._draw_over_board(canvas, places.board, view, cursor)
        canvas.text(
            view.headline.upper(), 0, places.headline.y, theme.HEADLINE, TONE_INK[view.tone]
        )
        if self._remark and self.time < self._remark_until:
            canvas.paragraph(self._remark, places.note, ink=Ink.ALERT)
        else:
            canvas.paragraph(view.note, places.note)
        if view.ending is Ending.CHAMPION and match.result and match.result.winner and not still:
            draw_fireworks(canvas, SIDE_INK[match.result.winner], self.time - self._ended_at)

    def _draw_timing(self, canvas: Canvas, box: Box, view: View, ink: Ink) -> None:
        still = self._ui.settings.reduced_motion
        draw_clock_ring(canvas, box, ink, view.turn_seconds, lambda: self.clock, still)
        if beat := math.ceil(view.count_in):
            fading = 1 if still else theme.ease_out(1 - beat + view.count_in)
            canvas.put(canvas.art.text(str(beat), theme.GIANT, ink), box.x, box.y, fading)

    def _draw_over_board(self, canvas: Canvas, box: Box, view: View, cursor: int | None) -> None:
        match, mover = self._mode.match, self._mode.match.to_move
        if cursor and not match.next_dealt:
            board.draw_cursor(canvas, box, cursor, SIDE_INK[mover] if view.my_turn else Ink.EDGE)
            can_place = view.my_turn and not match.must_pick and not self._board.carried
            if can_place and match.position.owner(cursor) is None:
                board.draw_ghost(canvas, box, cursor, mover)
        if view.star:
            board.draw_star(canvas, box, view.star)
        for cell, text, tone in view.tags:
            board.draw_tag(canvas, box, cell, text, TONE_INK[tone])

    def _animate(self, event: Event) -> None:
        self._ui.wake()
        self._board.hear(event)
        for cue in cues_for(event, self._mode.match.rules):
            self._ui.sound(cue)
