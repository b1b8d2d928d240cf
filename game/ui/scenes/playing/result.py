"""The end of a match: the winning line is seen first, and then the result takes the board's place.

It is a state of the board's screen, so a mode's commands and an opponent's news work as before.
"""

import math
from functools import partial

from game.engine import Side
from game.i18n import _
from game.match.events import RoundOver
from game.match.modes.mode import Mode
from game.match.modes.requests import ReviewRound
from game.match.modes.view import Ending, Prize, Result, View
from game.ui.controls import Choice
from game.ui.render.canvas import Canvas, Drawing
from game.ui.services import Services
from game.ui.widgets.rounds import RoundTiles
from game.ui.widgets.summary import draw_confetti, draw_podium_news, draw_prizes, draw_summary

LINE_SECONDS = 1.4


class ResultScreen:
    def __init__(self, ui: Services, mode: Mode) -> None:
        self._ui, self._mode = ui, mode
        self._board: int | None = None  # the number of the board on which the match ended
        self._age = 0.0
        self._tiles = RoundTiles([], lambda index, round_: None)
        self._shows_rounds = False  # a podium has room for the awards or for the rounds

    def is_shown(self, view: View) -> bool:
        return bool(view.result) and view.board.step[0] == self._board and self._age >= LINE_SECONDS

    def update(self, seconds: float, view: View, in_front: bool) -> None:
        if (result := view.result) is None:
            self._board = None
            return
        if view.board.step[0] != self._board:
            self._board, self._age, self._shows_rounds = view.board.step[0], 0.0, False
            self._tiles = self._round_tiles(result)
        was_shown = self.is_shown(view)
        self._age += seconds
        if self.is_shown(view) and not was_shown:
            self._ui.wake()
            if in_front and not self._ui.settings.reduced_motion:
                self._ui.screen.fade_in()

    def choices(self, result: Result) -> list[Choice]:
        if result.sides or not result.prizes:
            return []
        flip = partial(setattr, self, "_shows_rounds", not self._shows_rounds)
        return [Choice("rounds", _("Awards") if self._shows_rounds else _("Rounds"), flip)]

    def draw(self, canvas: Canvas, result: Result, view: View) -> None:
        if result.sides and not result.news:
            result = result._replace(news=view.note)  # why the last round ended
        own = (view.guess and view.guess[0], view.aside)
        remark = " ".join(filter(None, own)) or (self._lead if result.sides else "")
        has_tiles = bool(result.sides or self._shows_rounds or not result.prizes)
        draw_summary(canvas, result, remark)
        if not result.sides and (canvas.tall or not has_tiles):
            draw_podium_news(canvas, result, remark)
        if result.sides or not self._shows_rounds:
            draw_prizes(canvas, result, partial(self._review_prize, result))
        if view.ending is not Ending.LOST:
            still = self._ui.settings.reduced_motion
            draw_confetti(canvas, result, math.inf if still else self._age - LINE_SECONDS)
        if has_tiles:
            self._tiles.draw(canvas)

    def coming(self, result: Result, view: View) -> list[Drawing]:
        """Even laying it out opens several fonts, so the upper part has a frame of its own."""
        return [partial(draw_summary, result=result), partial(self.draw, result=result, view=view)]

    @property
    def _lead(self) -> str:
        return self._ui.context.who_leads(seating) if (seating := self._mode.seating) else ""

    def _round_tiles(self, result: Result) -> RoundTiles:
        winners = [
            result.players[each.player(each.result.winner)].lazy_label if each.result.winner else ""
            for each in (() if result.sides else result.rounds)
        ]
        outcomes = [each.result for each in result.rounds]
        return RoundTiles(outcomes, partial(self._review, result), winners)

    def _review_prize(self, result: Result, prize: Prize) -> None:
        assert prize.round_index is not None
        self._review(result, prize.round_index, result.rounds[prize.round_index].result, prize.ply)

    def _review(
        self, result: Result, index: int, round_: RoundOver, ply: int | None = None
    ) -> None:
        x, o = (result.players[result.rounds[index].player(side)].lazy_label for side in Side)
        level = seating.level if (seating := self._mode.seating) else None
        self._ui.nav.open(ReviewRound(round_, self._mode.player, level, (x, o), ply))
