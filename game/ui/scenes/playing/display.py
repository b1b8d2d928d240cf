"""A mode as it is seen and heard. The match changes at once, and the display catches up."""

import math
from collections.abc import Mapping
from itertools import product

from game.engine import Side, evaluate
from game.i18n import _, translated
from game.match import wording
from game.match.events import (
    Event,
    Lifted,
    Moved,
    Restored,
    RoundOver,
    RoundStarted,
    Slipped,
    Undone,
)
from game.match.faces import Mood
from game.match.modes.mode import Mode
from game.match.modes.view import Card, Ending, Portrait, View
from game.ui import theme
from game.ui.audio.cues import ENDING_CUES, Cue, cues_for
from game.ui.geometry import Box, Spot
from game.ui.render.canvas import Canvas
from game.ui.services import Services
from game.ui.theme import SIDE_INK, TONE_INK, Ink
from game.ui.widgets import board
from game.ui.widgets.arena import Arena, arena
from game.ui.widgets.bracket import draw_bracket
from game.ui.widgets.card import draw_panel
from game.ui.widgets.clock_ring import draw_clock_ring
from game.ui.widgets.face import draw_portrait, ink_of
from game.ui.widgets.line_up import draw_backers, draw_every_player
from game.ui.widgets.sparks import draw_fireworks, draw_sparks


class Display:
    def __init__(self, ui: Services, mode: Mode) -> None:
        self.view = mode.view()  # as of the last `catch_up`
        self.time = 0.0
        self._ui = ui
        self._mode = mode
        self._board = board.BoardView()
        self._remark, self._remark_until = "", 0.0
        self._ended_at = -math.inf
        self._scored_at = dict.fromkeys(Side, -math.inf)
        self._last_second = 0
        self._mood_before, self._reacted_at = Mood.CALM, -math.inf
        self._tip = ""
        evaluate(mode.match.position)  # solves the game now, and not in the middle of an animation

    @property
    def clock(self) -> float:
        """The seconds left on whichever clock is running, or 0."""
        return max((each.clock or 0) if isinstance(each, Card) else 0 for each in self.view.panels)

    @property
    def is_striking(self) -> bool:
        """Whether a round has only just ended, and its line or the sparks are on the move."""
        age = self.time - self._ended_at
        return age <= theme.STRIKE + theme.SPARKS and not self._ui.settings.reduced_motion

    def update(self, seconds: float) -> None:
        self.time += seconds
        self._board.update(seconds)
        if self.view.count_in or self.view.board.is_recap:
            self.catch_up()

    def hear(self, event: Event) -> None:
        """Moves made during a recap are not animated here: the recap shows them in its turn."""
        is_new_board = isinstance(event, RoundStarted | Undone | Restored)
        if is_new_board or (
            isinstance(event, Moved | Lifted | Slipped) and not self.view.board.is_recap
        ):
            self.say("")
            self._animate(event)
        if isinstance(event, Slipped) and self.view.my_turn:
            self.say(wording.slip(self._mode.match))
        elif isinstance(event, RoundOver):
            self.say("")

    def catch_up(self) -> None:
        """Takes the mode's present view, and marks how it differs from the last."""
        before = self.view
        view = self.view = self._mode.view()
        self._tip = self._ui.tips.line(view.tip, (self, view.board.step[0]))
        if view.board.is_recap and view.board.change and view.board != before.board:
            self._animate(view.board.change)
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

    def places(self, canvas: Canvas) -> Arena:
        return arena(canvas, is_party=self.view.party is not None)

    def draw_coming(self, canvas: Canvas, view: View) -> None:
        """The board's animations, each panel in every mood, and the words of either result."""
        places = self.places(canvas)
        board.draw_every_animation(canvas, places.board)
        for (panel, box), mood in product(zip(view.panels, places.cards, strict=True), Mood):
            if isinstance(panel, Portrait):
                draw_portrait(canvas, box, panel, mood, 0)
            elif isinstance(panel, Card):
                draw_panel(canvas, box, panel._replace(mood=mood, score=panel.score + 1), math.inf)
        for panel in (each for each in view.panels if isinstance(each, Card) and view.in_play):
            headline = wording.wins(panel.name, panel.side is self._mode.player, wording.Won.ROUND)
            canvas.text(headline.upper(), 0, 0, theme.HEADLINE, SIDE_INK[panel.side])
        if party := view.party:
            draw_every_player(canvas, party)
            knockout = party.knockout
            for after in map(knockout.after, Side) if knockout and not knockout.winner else ():
                if not (after.winner or any(after.score)):
                    draw_bracket(canvas, after, party.players)

    def draw(
        self, canvas: Canvas, view: View, cursor: int | None, pads: Mapping[Side, int]
    ) -> None:
        """`pads` has the number of the gamepad that plays each side, where that matters."""
        places, still = self.places(canvas), self._ui.settings.reduced_motion
        if view.party and view.party.bracket:
            draw_bracket(canvas, view.party.bracket, view.party.players)
        else:
            self._draw_panels(canvas, places, view, pads)
        if view.opponent and view.in_play:
            self._draw_timing(canvas, places.board, view, ink_of(view.opponent.character))
        self._board.draw(canvas, places.board, view.board, still)
        self._draw_over_board(canvas, places.board, view, cursor)
        ink = Ink.QUIET if view.ending is Ending.LOST else TONE_INK[view.tone]
        canvas.text(view.headline.upper(), 0, places.headline.y, theme.HEADLINE, ink)
        if self._remark and self.time < self._remark_until:
            canvas.paragraph(translated(self._remark), places.note, ink=Ink.ALERT)
        elif view.tip and self._tip:
            canvas.paragraph(translated(self._tip), places.note, ink=Ink.GOOD)
        else:
            canvas.paragraph(view.note, places.note)
        if isinstance(view.tone, Side) and not still:
            self._celebrate(canvas, places.board, view, SIDE_INK[view.tone])

    def _draw_panels(
        self, canvas: Canvas, places: Arena, view: View, pads: Mapping[Side, int]
    ) -> None:
        still = self._ui.settings.reduced_motion
        for side, panel, box, row in zip(
            Side, view.panels, places.cards, places.backers, strict=True
        ):
            if isinstance(panel, Portrait):
                age = math.inf if still else self.time - self._reacted_at
                draw_portrait(canvas, box, panel, self._mood_before, age)
                continue
            if isinstance(panel, Card):
                draw_backers(canvas, row, panel.backers)
                if side in pads:
                    # Translators: short for gamepad, on a player's card.
                    pad = _("Pad {number}", number=pads[side])
                    footer = filter(None, (pad, panel.footer))
                    panel = panel._replace(footer=" · ".join(footer))
            draw_panel(canvas, box, panel, math.inf if still else self.time - self._scored_at[side])
        for text, box in zip(view.captions, places.captions, strict=True):
            canvas.text(text, box.x, box.y, theme.SMALL, Ink.QUIET, room=box.width)
        for (text, tone), box in zip(view.points, places.points, strict=False):
            canvas.text(text, box.x, box.y, theme.SMALL, TONE_INK[tone], room=box.width)

    def _celebrate(self, canvas: Canvas, box: Box, view: View, ink: Ink) -> None:
        """Sparks fly from a line that won a round, and fireworks for a match. A loss has none."""
        age = self.time - self._ended_at
        if view.ending is Ending.CHAMPION:
            draw_fireworks(canvas, ink, age)
        elif view.ending is Ending.WON:
            for cell in next(iter(view.board.position.lines), ()):
                spot = board.cell_box(box, cell)
                progress = (age - theme.STRIKE) / theme.SPARKS
                draw_sparks(canvas, spot.x, spot.y, 0.62 * spot.width, ink, progress)

    def _draw_timing(self, canvas: Canvas, box: Box, view: View, ink: Ink) -> None:
        still = self._ui.settings.reduced_motion
        draw_clock_ring(canvas, box, ink, view.turn_seconds, lambda: self.clock, still)
        if beat := math.ceil(view.count_in):
            fading = 1 if still else theme.ease_out(1 - beat + view.count_in)
            canvas.put(canvas.art.text(str(beat), theme.GIANT, ink), box.x, box.y, fading)

    def _draw_over_board(self, canvas: Canvas, box: Box, view: View, cursor: int | None) -> None:
        shown, mover = view.board, view.board.mover
        is_stopped = shown.stop and shown.stop.cell == cursor
        if cursor and mover and not (view.is_watching or is_stopped):
            board.draw_cursor(canvas, box, cursor, SIDE_INK[mover] if view.my_turn else Ink.EDGE)
            can_place = view.my_turn and not shown.must_pick and not self._board.carried
            if can_place and shown.position.owner(cursor) is None and not shown.stop:
                board.draw_ghost(canvas, box, cursor, mover)
        if shown.stop:
            board.draw_stop(canvas, box, shown.stop, shown.position.to_move)
        if shown.marked and (winner := shown.position.winner):
            board.draw_ring(canvas, box, shown.marked, winner.other)
        if shown.star:
            board.draw_star(canvas, box, shown.star)
        for cell, text, tone in shown.tags:
            board.draw_tag(canvas, box, cell, text, TONE_INK[tone])

    def _animate(self, event: Event) -> None:
        self._ui.wake()
        self._board.hear(event)
        for cue in cues_for(event, self._mode.match.rules):
            self._ui.sound(cue)
