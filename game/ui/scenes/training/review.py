"""Steps through a round beside the solver's opinion of it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.ai.grades import Grade
from game.ai.review import Review
from game.engine import IllegalMove, Round, Rules, Side, write_round
from game.i18n import N_, NP_, _, pgettext
from game.match import wording
from game.match.events import Moved, Reason, RoundOver
from game.match.modes.requests import CopyText, Play, ReviewRound
from game.match.modes.view import Board
from game.training.commentary import Commentary
from game.training.retry import RetryMode
from game.ui import theme
from game.ui.controls import Choice, Control, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action, Intent, Scroll
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.requests import ReviewPasted
from game.ui.scenes.pasting import review_pasted
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.board import BoardView, draw_cursor, draw_reply, draw_star, draw_tag
from game.ui.widgets.buttons import button, button_row, plate
from game.ui.widgets.timeline import SYMBOLS, Timeline, draw_sign

_COMMENT = "comment"
_ADVICE = {
    Grade.MISSED_WIN: NP_("on a cell", "Win"),
    Grade.MISSED_BLOCK: NP_("on a cell", "Block"),
    Grade.ALREADY_LOST: NP_("on a cell", "Block"),
}
_UNNAMED = Side.X.value, Side.O.value


class ReviewScene(Scene):
    def __init__(self, ui: Services, request: ReviewRound | ReviewPasted) -> None:
        super().__init__(ui, focus=_COMMENT)
        played = request if isinstance(request, ReviewRound) else None
        if isinstance(request, ReviewRound):
            self.review = Review(request.result.round, request.result.dealt)
        else:
            self.review = Review(request.round)
        self._player = played.player if played else None
        self._level = (played and played.level) or ui.settings.level
        self._words = Commentary(self.review, (played and played.names) or _UNNAMED, self._player)
        self._other_reading = None if played else _under_other_rules(self.review.round)
        self._view = BoardView()
        self._summary: Callable[[], str] = self._words.summary
        step = self.review.key_move + 1
        if played and played.result.winner and not self.review.round.position.is_over:
            self._summary, step = self._forfeit(played.result)
        if played and played.ply is not None:
            step = played.ply
        self.step = min(len(self.review.round.moves), step)  # how many moves are on the board

    def _forfeit(self, result: RoundOver) -> tuple[Callable[[], str], int]:
        """The summary, and the step to open at: the mistake behind a resignation, or the end."""
        review, fault = self.review, None
        if result.reason is Reason.RESIGNED and review.leaders[-1] in (result.winner, None):
            fault = review.worst_fault(against=result.winner)
        step = len(review.round.moves) if fault is None else fault + 1
        return partial(self._words.forfeit, result, fault), step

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
                Prompt(Action.PAGE_DOWN, _("Next Mistake"), partial(self._go_to_mistake, 1)),
            ]
        clipboard = Prompt(Action.COPY, "", self._copy), Prompt(Action.PASTE, "", self._paste)
        return [*prompts, *clipboard, *super().prompts()]

    def draw(self, canvas: Canvas) -> None:
        if canvas.tall:
            top, board, strip = -572, Box(0, -232, 450, 450), Box(0, 416, theme.COLUMN, 68)
            sentence, panel = Box(0, -510, theme.COLUMN, 92), Box(0, 192, theme.COLUMN, 360)
        else:
            top, board, strip = -328, Box(-240, -44, 414, 414), Box(0, 208, 900, 68)
            sentence, panel = Box(0, -284, canvas.width - 40, 60), Box(230, -48, 440, 400)
        title = " · ".join([_("Review"), wording.rules_name(self.review.round.rules)])
        canvas.text(title.upper(), 0, top, theme.SMALL, Ink.QUIET)
        canvas.paragraph(self._summary(), sentence, theme.LABEL, Ink.X)
        self._draw_board(canvas, board)
        self._draw_panel(canvas, panel)
        names = {side: self._words.name(side) for side in Side}
        Timeline(self.review, strip, self.step, self._go_to).draw(canvas, names)

    def _draw_board(self, canvas: Canvas, board: Box) -> None:
        """Words go on empty cells only."""
        review, index = self.review, self.step - 1
        position, still = review.positions[self.step], self.ui.settings.reduced_motion
        threat = review.threat(index) if self.step else None
        numbered = position.rules.marks_leave and not position.is_over
        self._view.draw(canvas, board, Board(position, numbered=numbered, threat=threat), still)
        if not self.step:
            return
        grade, better = review.judgements[index]
        ink = Ink.ALERT if grade.is_fault else Ink.QUIET
        draw_cursor(canvas, board, review.round.moves[index], ink)
        if better:
            draw_star(canvas, board, better)
            advice = _ADVICE.get(grade, NP_("on a cell", "Better"))
            draw_tag(canvas, board, better, _(advice), Ink.GOOD)
        if threat and threat.cell != better:
            draw_reply(canvas, board, threat, at_once=bool(threat.line))

    def _draw_comment(self, canvas: Canvas, card: Box) -> None:
        review, y = self.review, card.top + 32
        plate(canvas, Control(_COMMENT, card, partial(self._go_by, 1), adjust=self._go_by))
        place = _("Move {move:,} of {moves:,}", move=self.step, moves=len(review.round.moves))
        place = place if self.step else _("The start")
        right = card.right - 22
        if self.step and (symbol := SYMBOLS.get(review.judgements[self.step - 1].grade)):
            name = canvas.text(_(symbol.name), right, y, theme.SMALL, symbol.ink, align=RIGHT)
            draw_sign(canvas, symbol, name.left - 20, y)
            right = name.left - 40
        canvas.text(place, card.left + 22, y, theme.LABEL, align=LEFT, room=right - card.left - 22)
        canvas.block(Box(card.x, y + 26, card.width - 44, 1.5), Ink.EDGE)
        words = Box(card.x, card.y + 28, card.width - 40, card.height - 66)
        canvas.paragraph(self._words.comment(self.step), words)

    def _draw_panel(self, canvas: Canvas, panel: Box) -> None:
        height = panel.height - 200
        card = Box(panel.x, panel.top + height / 2, panel.width, height)
        self._draw_comment(canvas, card)
        row = Box(panel.x, card.bottom + 38, panel.width, 48)
        choices = [
            Choice("back", pgettext("move", "Previous"), partial(self._go_by, -1)),
            Choice("on", pgettext("move", "Next"), partial(self._go_by, 1)),
        ]
        if other := self._other_reading:
            reread = partial(self.ui.nav.replace, ReviewPasted(other))
            # Translators: a small button that reads the moves under other rules, such as Classic.
            label = _("As {rules}", rules=wording.rules_name(other.rules))
            choices.append(Choice("reread", label, reread))
        button_row(canvas, row, choices)
        self._draw_retry(canvas, row.below(12))

    def _draw_retry(self, canvas: Canvas, box: Box) -> None:
        """With no player of its own, Review offers the side that made the move shown."""
        side = self._player or self.review.positions[max(0, self.step - 1)].to_move
        retry, notes = self.review.retry(side, self.step), []
        label = _("Try Again From Here")
        if retry.was_lost:
            notes.append(_("No move could save the round here."))
            earlier = _("Try Again From Move {move:,}", move=retry.plies + 1)
            label = earlier if retry.has_chance else _("Try Anyway")
        if self._player is None:
            notes.append(_("You take {name}'s side.", name=self._words.name(side)))
        try_again = Choice("retry", label, partial(self._try_again, side, retry.plies))
        button(canvas, box._replace(width=min(box.width, 540)), try_again)
        for line, note in enumerate(notes):
            y = box.bottom + 24 + 28 * line
            canvas.text(note, box.x, y, theme.SMALL, Ink.QUIET, room=box.width)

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
        """Also to a block that was missed in a lost round, since the summary may speak of it."""
        grades = enumerate((each.grade for each in self.review.judgements), start=1)
        steps = [n for n, grade in grades if grade.is_fault or grade is Grade.ALREADY_LOST]
        steps = steps[::direction]
        self._go_to(next((s for s in steps if (s - self.step) * direction > 0), steps[0]))

    def _try_again(self, side: Side, plies: int) -> None:
        given, dealt = self.review.round.after(plies), self.review.dealt
        self.ui.nav.open(Play(RetryMode(given, side, self._level, self.ui.context, dealt)))

    def _copy(self) -> None:
        self.ui.copy(CopyText(write_round(self.review.round), N_("The round is copied.")))

    def _paste(self) -> None:
        if request := review_pasted(self.ui):
            self.ui.nav.replace(request)


def _under_other_rules(round_: Round) -> Round | None:
    """The same moves as Classic in place of Infinite, or the reverse, if they are legal there."""
    rules = next(each for each in Rules if each.marks_leave != round_.rules.marks_leave)
    with suppress(IllegalMove):
        return Round.of(rules, round_.starter, round_.moves)
    return None
