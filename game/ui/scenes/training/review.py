"""Steps through a round beside the solver's opinion of it."""

from contextlib import suppress
from functools import partial

from game.ai.grades import Grade
from game.ai.review import Review
from game.engine import IllegalMove, Round, Rules, Side, write_round
from game.match import wording
from game.match.events import Moved, Reason
from game.match.modes.mode import CopyText, Play, ReviewRound
from game.match.modes.retry import RetryMode
from game.ui import theme
from game.ui.controls import Choice, Control, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action, Intent, Scroll
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.requests import ReviewPasted
from game.ui.scenes.pasting import review_pasted
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import SIDE_INK, Ink
from game.ui.widgets.board import (
    BoardView,
    draw_cursor,
    draw_ghost,
    draw_star,
    draw_tag,
    draw_threat,
)
from game.ui.widgets.buttons import button, button_row, heading, plate
from game.ui.widgets.timeline import SYMBOLS, Timeline, draw_sign

_TIMELINE = "timeline"
_ADVICE = {Grade.MISSED_WIN: "Win", Grade.MISSED_BLOCK: "Block"}


class ReviewScene(Scene):
    def __init__(self, ui: Services, request: ReviewRound | ReviewPasted) -> None:
        """With no player of its own, the side reviewed is the loser's, and can be switched."""
        super().__init__(ui, focus=_TIMELINE)
        if isinstance(request, ReviewRound):
            self.review = Review(request.result.round, request.result.dealt)
            player, level = request.player, request.level
        else:
            self.review, player, level = Review(request.round), None, None
        round_ = self.review.round
        self._summary = self.review.summary
        self._level = level or ui.settings.level
        self._may_switch = player is None
        self._side = player or (self.review.leaders[-1] or Side.O).other
        self._other_reading = None
        self._view = BoardView()
        opens_at = self.review.dealt if self.review.regret is None else self.review.regret
        self.step = min(len(round_.moves), opens_at + 1)  # how many moves are on the board
        if isinstance(request, ReviewPasted):
            self._other_reading = _under_other_rules(round_)
        elif (winner := request.result.winner) and request.result.reason in wording.FORFEITS:
            self._open_forfeit(winner.other, request.result.reason)
            self._side = player or winner.other

    def _open_forfeit(self, loser: Side, reason: Reason) -> None:
        """At the fault that led to a resignation. Other forfeits are not the moves' doing."""
        leader, fault = self.review.leaders[-1], self.review.worst_fault(against=loser.other)
        if reason is Reason.RESIGNED and leader is not loser and fault is not None:
            self.step, verdict = fault + 1, f"{loser.value} would want move {fault + 1:,} back."
        else:
            self.step = len(self.review.round.moves)
            verdict = f"{leader.value} had a forced win." if leader else "The round was even."
        self._summary = f"{wording.FORFEITS[reason].format(loser.value)} {verdict}"

    def update(self, seconds: float) -> None:
        self._view.update(seconds)

    def handle(self, intent: Intent) -> None:
        if isinstance(intent, Scroll):
            self._go_by(intent.step)
        else:
            super().handle(intent)

    def prompts(self) -> list[Prompt]:
        prompts = []
        if self.review.faults:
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
            top, board, strip = -556, Box(0, -216, 480, 480), Box(0, 404, theme.COLUMN, 76)
            panel = Box(0, 208, theme.COLUMN, 310)
        else:
            top, board, strip = -318, Box(-240, -49, 390, 390), Box(0, 199, 900, 76)
            panel = Box(230, -72, 440, 340)
        heading(canvas, f"Review · {self.review.round.rules.value}", top)
        canvas.paragraph(self._summary, Box(0, top + 46, canvas.width - 40, 54), ink=Ink.QUIET)
        self._draw_board(canvas, board)
        self._draw_panel(canvas, panel)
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
        """Words go on empty cells only."""
        review, index = self.review, self.step - 1
        position, still = review.positions[self.step], self.ui.settings.reduced_motion
        threat = review.threat(index) if self.step else None
        if threat and threat.line:
            draw_threat(canvas, board, threat.line, SIDE_INK[threat.side])
        numbered = position.rules.marks_leave and not position.is_over
        self._view.draw(canvas, board, position, still=still, show_oldest=False, numbered=numbered)
        if not self.step:
            return
        grade, better = review.judgements[index].grade, review.better(index)
        ink = Ink.ALERT if grade.is_fault else Ink.QUIET
        draw_cursor(canvas, board, review.round.moves[index], ink)
        if better:
            draw_star(canvas, board, better)
            draw_tag(canvas, board, better, _ADVICE.get(grade, "Better"), Ink.GOOD)
        if threat and threat.cell != better:
            draw_ghost(canvas, board, threat.cell, threat.side)
            draw_tag(canvas, board, threat.cell, "Threat", SIDE_INK[threat.side])

    def _draw_comment(self, canvas: Canvas, card: Box) -> None:
        review, y = self.review, card.top + 32
        canvas.frame(card)
        place = f"Move {self.step:,} of {len(review.round.moves):,}" if self.step else "The start"
        canvas.text(place, card.left + 22, y, theme.LABEL, align=LEFT, room=card.width - 180)
        if self.step and (symbol := SYMBOLS.get(review.judgements[self.step - 1].grade)):
            name = canvas.text(
                symbol.name, card.right - 22, y, theme.LABEL, symbol.ink, align=RIGHT
            )
            draw_sign(canvas, symbol, name.left - 22, y)
        canvas.block(Box(card.x, y + 26, card.width - 44, 1.5), Ink.EDGE)
        opens = f"{review.round.starter.value} opens."
        comment = review.comment(self.step - 1) if self.step else opens
        canvas.paragraph(comment, Box(card.x, card.y + 28, card.width - 40, 96))

    def _draw_panel(self, canvas: Canvas, panel: Box) -> None:
        card = Box(panel.x, panel.top + 82, panel.width, 164)
        self._draw_comment(canvas, card)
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
        retry = Choice("retry", "Try Again From Here", self._try_again)
        if canvas.tall:  # two rows, and wider
            button_row(canvas, row, steps + extras[:1])
            button_row(canvas, row.below(10), [retry, *extras[1:]])
            return
        button_row(canvas, row, steps)
        button(canvas, row.below(10), retry)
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
        steps = [index + 1 for index in self.review.faults][::direction]
        self._go_to(next((s for s in steps if (s - self.step) * direction > 0), steps[0]))

    def _switch_side(self) -> None:
        self._side = self._side.other

    def _try_again(self) -> None:
        """From the side's own turn: just before the move shown, if that move was theirs.

        A deal is never taken back.
        """
        positions, plies = self.review.positions, self.step
        while plies and (positions[plies].to_move is not self._side or positions[plies].is_over):
            plies -= 1
        dealt = self.review.dealt
        given = self.review.round.after(max(plies, dealt))
        self.ui.nav.open(Play(RetryMode(given, self._side, self._level, self.ui.context, dealt)))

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
