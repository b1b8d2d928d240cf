"""Steps through a round beside the solver's opinion of it."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from game.ai.opponent import Level
from game.ai.review import review
from game.engine import IllegalMove, NotationError, Round, Rules, Side, read_round, write_round
from game.match.events import Moved, Reason, RoundOver
from game.ui import theme, wording
from game.ui.canvas import Canvas
from game.ui.controls import Control, Prompt
from game.ui.desktop import clipboard
from game.ui.geometry import Box
from game.ui.input.intents import Action, Intent, Scroll
from game.ui.scenes.scene import Scene
from game.ui.theme import Ink
from game.ui.widgets.board import BoardView, draw_cursor, draw_order, draw_star, draw_tag
from game.ui.widgets.buttons import Choice, button, button_row, heading, plate
from game.ui.widgets.timeline import Timeline

if TYPE_CHECKING:
    from game.ui.app import App

_TIMELINE = "Timeline"


def open_review(
    app: App, result: RoundOver | None, player: Side | None, level: Level | None = None
) -> None:
    if result:
        scene = ReviewScene(app, result.round, player, level)
        if result.winner and result.reason in wording.FORFEITS:
            scene.show_forfeit(result.winner.other, result.reason)
        app.push(scene)


def paste_round(app: App) -> ReviewScene | None:
    """Notation doesn't name its rules: those under which the round is finished are likeliest."""
    text, readings, problems = clipboard.paste(), [], []
    for rules in (Rules.INFINITE, Rules.CLASSIC):
        try:
            readings.append(read_round(text, rules))
        except (NotationError, IllegalMove) as error:
            problems.append(f"That is not a round: {error}.")
    if not readings or not readings[0].moves:
        app.notices.answer(
            problems[0] if problems else "Copy a round first, such as 2758913675421."
        )
        return None
    likeliest = max(readings, key=lambda round_: round_.position.is_over)
    return ReviewScene(app, likeliest, None, pasted=True)


class ReviewScene(Scene):
    def __init__(
        self,
        app: App,
        round_: Round,
        player: Side | None,
        level: Level | None = None,
        pasted: bool = False,
    ) -> None:
        """With no `player`, the side reviewed is the loser's, and can be switched."""
        super().__init__(app, focus=_TIMELINE)
        self.review = review(round_)
        self._summary = self.review.summary
        self._level = level
        self._may_switch = player is None
        self._side = player or (self.review.leaders[-1] or Side.O).other
        self._other_reading = _under_other_rules(round_) if pasted else None
        self._view = BoardView()
        decisive = self.review.decisive
        self.step = min(len(round_.moves), 1 if decisive is None else decisive + 1)  # moves played

    def show_forfeit(self, loser: Side, reason: Reason) -> None:
        """The moves did not decide this round, so it opens where it was given up."""
        self._summary = f"{wording.FORFEITS[reason].format(loser.value)} {self._summary}"
        self.step = len(self.review.round.moves)
        if self._may_switch:
            self._side = loser

    def update(self, seconds: float) -> None:
        self._view.update(seconds)

    def handle(self, intent: Intent) -> None:
        if isinstance(intent, Scroll):
            self._go_by(intent.step)
        else:
            super().handle(intent)

    def prompts(self) -> list[Prompt]:
        prompts = []
        if self.review.mistakes:
            prompts += [
                Prompt(Action.PAGE_UP, "", partial(self._go_to_mistake, -1)),
                Prompt(Action.PAGE_DOWN, "Next Mistake", partial(self._go_to_mistake, 1)),
            ]
        return [
            *prompts,
            Prompt(Action.COPY, "Copy", self._copy),
            Prompt(Action.PASTE, "Paste", self._paste),
            self.change_mode_prompt(),
            self.back_prompt(),
        ]

    def draw(self, canvas: Canvas) -> None:
        if canvas.tall:
            top, board, strip = -556, Box(0, -216, 480, 480), Box(0, 424, theme.COLUMN, 80)
            panel = Box(0, 208, theme.COLUMN, 310)
        else:
            top, board, strip = -322, Box(-240, -40, 408, 408), Box(0, 226, 900, 80)
            panel = Box(230, -60, 440, 340)
        heading(canvas, f"Review · {self.review.round.rules.value}", top)
        canvas.paragraph(self._summary, Box(0, top + 48, canvas.width - 40, 54), ink=Ink.QUIET)
        self._draw_board(canvas, board)
        self._draw_comment(canvas, panel)
        timeline = Timeline(self.review, strip, self.step)

        def click(x: float) -> None:
            self._go_to(timeline.step_at(x))

        plate(
            canvas,
            Control(_TIMELINE, strip, partial(self._go_by, 1), adjust=self._go_by, click=click),
        )
        timeline.draw(canvas)
        if bar := timeline.overview:
            self._add_overview(canvas, timeline, bar)

    def _add_overview(self, canvas: Canvas, timeline: Timeline, bar: Box) -> None:
        def leap(direction: int) -> None:
            self._go_by(direction * max(5, len(self.review.round.moves) // 25))

        def click(x: float) -> None:
            self._go_to(timeline.step_in_overview(x))

        if canvas.add(Control("Overview", bar, partial(leap, 1), adjust=leap, click=click)):
            outline = theme.FOCUSED._replace(stroke=2, radius=6, fill=None, glow=0)
            canvas.frame(bar._replace(width=bar.width + 12), outline)

    def _draw_board(self, canvas: Canvas, board: Box) -> None:
        position = self.review.positions[self.step]
        still = self.app.settings.reduced_motion
        self._view.draw(canvas, board, position, still=still, show_oldest=False)
        if position.rules.marks_leave and not position.is_over:
            draw_order(canvas, board, position)
        if mistake := self.review.mistakes.get(self.step - 1):
            draw_cursor(canvas, board, mistake.played, Ink.ALERT)
            draw_tag(canvas, board, mistake.played, "Mistake", Ink.ALERT)
            draw_star(canvas, board, mistake.better)
            draw_tag(canvas, board, mistake.better, "Better", Ink.GOOD)
        elif self.step:
            draw_cursor(canvas, board, self.review.round.moves[self.step - 1], Ink.QUIET)

    def _draw_comment(self, canvas: Canvas, panel: Box) -> None:
        count, is_mistake = len(self.review.round.moves), self.step - 1 in self.review.mistakes
        card = Box(panel.x, panel.top + 82, panel.width, 164)
        canvas.frame(card)
        place = f"Move {self.step:,} of {count:,}" if self.step else "The start"
        canvas.text(
            place, card.x, card.top + 32, theme.LABEL, Ink.ALERT if is_mistake else Ink.TEXT
        )
        starter = self.review.round.starter.value
        comment = self.review.comment(self.step - 1) if self.step else f"{starter} opens."
        canvas.paragraph(comment, Box(card.x, card.y + 22, card.width - 40, 96))
        row = Box(panel.x, card.bottom + 36, panel.width, 48)
        steps: list[Choice] = [
            ("Step Back", partial(self._go_by, -1)),
            ("Step On", partial(self._go_by, 1)),
        ]
        extras: list[Choice] = []
        if self._may_switch:
            extras.append((f"Side to Retry: {self._side.value}", self._switch_side))
        if other := self._other_reading:
            extras.append((f"Read as {other.rules.value.title()}", partial(self._read_as, other)))
        if canvas.tall:
            steps, extras = steps + extras, []
        button_row(canvas, row, steps)
        button(canvas, row.below(10), "Try Again From Here", self._try_again)
        button_row(canvas, row.below(10).below(10), extras)

    def _go_by(self, steps: int) -> None:
        self._go_to(self.step + steps)

    def _go_to(self, step: int) -> None:
        step = min(len(self.review.round.moves), max(0, step))
        if step == self.step + 1:
            before = self.review.positions[self.step]
            self._view.hear(
                Moved(before.to_move, self.review.round.moves[self.step], before.oldest)
            )
        elif step != self.step:
            self._view.settle()
        self.step = step

    def _go_to_mistake(self, direction: int) -> None:
        steps = [index + 1 for index in self.review.mistakes][::direction]
        self._go_to(next((s for s in steps if (s - self.step) * direction > 0), steps[0]))

    def _switch_side(self) -> None:
        self._side = self._side.other
        self.focus = self.last_focus = f"Side to Retry: {self._side.value}"

    def _read_as(self, round_: Round) -> None:
        self.app.replace(ReviewScene(self.app, round_, None, pasted=True))

    def _try_again(self) -> None:
        """From the side's own turn: just before the move shown, if that move was theirs."""
        from game.ui.scenes.offline import RetryScene

        positions, plies = self.review.positions, self.step
        while plies and (positions[plies].to_move is not self._side or positions[plies].is_over):
            plies -= 1
        level = self._level or self.app.settings.level
        self.app.push(RetryScene(self.app, self.review.round.after(plies), self._side, level))

    def _copy(self) -> None:
        copied = clipboard.copy(write_round(self.review.round))
        self.app.notices.answer(
            "The round is copied." if copied else "There is no clipboard to copy to."
        )

    def _paste(self) -> None:
        if scene := paste_round(self.app):
            self.app.replace(scene)


def _under_other_rules(round_: Round) -> Round | None:
    rules = Rules.INFINITE if round_.rules is Rules.CLASSIC else Rules.CLASSIC
    with suppress(IllegalMove):
        return Round.of(rules, round_.starter, round_.moves)
    return None
