"""Steps through a round beside the solver's opinion of it."""

from contextlib import suppress
from functools import partial

from game.ai.review import review
from game.engine import IllegalMove, Round, Rules, Side, write_round
from game.match import wording
from game.match.events import Moved
from game.match.modes.mode import CopyText, Play, ReviewRound
from game.match.modes.retry import RetryMode
from game.ui import theme
from game.ui.controls import Choice, Control, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action, Intent, Scroll
from game.ui.render.canvas import Canvas
from game.ui.requests import ReviewPasted
from game.ui.scenes.scene import Scene
from game.ui.scenes.training.pasting import review_pasted
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.board import BoardView, draw_cursor, draw_order, draw_star, draw_tag
from game.ui.widgets.buttons import button, button_row, heading, plate
from game.ui.widgets.timeline import Timeline

_TIMELINE = "timeline"


class ReviewScene(Scene):
    def __init__(self, ui: Services, request: ReviewRound | ReviewPasted) -> None:
        """With no player of its own, the side reviewed is the loser's, and can be switched."""
        super().__init__(ui, focus=_TIMELINE)
        if isinstance(request, ReviewRound):
            round_, player, level = request.result.round, request.player, request.level
        else:
            round_, player, level = request.round, None, None
        self.review = review(round_)
        self._summary = self.review.summary
        self._level = level or ui.settings.level
        self._may_switch = player is None
        self._side = player or (self.review.leaders[-1] or Side.O).other
        self._other_reading = None
        self._view = BoardView()
        decisive = self.review.decisive
        self.step = min(len(round_.moves), 1 if decisive is None else decisive + 1)  # moves played
        if isinstance(request, ReviewPasted):
            self._other_reading = _under_other_rules(round_)
        elif (winner := request.result.winner) and request.result.reason in wording.FORFEITS:
            # The moves did not decide this round, so it opens where it was given up.
            forfeit = wording.FORFEITS[request.result.reason].format(winner.other.value)
            self._summary, self.step = f"{forfeit} {self._summary}", len(round_.moves)
            self._side = player or winner.other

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

        if canvas.add(Control("overview", bar, partial(leap, 1), adjust=leap, click=click)):
            outline = theme.FOCUSED._replace(stroke=2, radius=6, fill=None, glow=0)
            canvas.frame(bar._replace(width=bar.width + 12), outline)

    def _draw_board(self, canvas: Canvas, board: Box) -> None:
        position = self.review.positions[self.step]
        still = self.ui.settings.reduced_motion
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
        steps = [
            Choice("back", "Step Back", partial(self._go_by, -1)),
            Choice("on", "Step On", partial(self._go_by, 1)),
        ]
        extras = []
        if self._may_switch:
            extras.append(Choice("side", f"Side to Retry: {self._side.value}", self._switch_side))
        if other := self._other_reading:
            reread = partial(self.ui.nav.replace, ReviewPasted(other))
            extras.append(Choice("reread", f"Read as {other.rules.value.title()}", reread))
        if canvas.tall:
            steps, extras = steps + extras, []
        button_row(canvas, row, steps)
        button(canvas, row.below(10), Choice("retry", "Try Again From Here", self._try_again))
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

    def _try_again(self) -> None:
        """From the side's own turn: just before the move shown, if that move was theirs."""
        positions, plies = self.review.positions, self.step
        while plies and (positions[plies].to_move is not self._side or positions[plies].is_over):
            plies -= 1
        given = self.review.round.after(plies)
        self.ui.nav.open(Play(RetryMode(given, self._side, self._level, self.ui.context)))

    def _copy(self) -> None:
        self.ui.copy(CopyText(write_round(self.review.round), "The round"))

    def _paste(self) -> None:
        if request := review_pasted(self.ui):
            self.ui.nav.replace(request)


def _under_other_rules(round_: Round) -> Round | None:
    """The same moves, where marks leave if they stayed, and stay if they left."""
    rules = next(each for each in Rules if each.marks_leave != round_.rules.marks_leave)
    with suppress(IllegalMove):
        return Round.of(rules, round_.starter, round_.moves)
    return None
