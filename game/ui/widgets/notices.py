"""Banners for news that belongs to no screen, such as a bad setting or a full disk."""

from collections import deque

from game.ui import theme
from game.ui.controls import Kind
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.arena import arena

_MOST_LINES = 4
_SEEN_SECONDS = 2.5


class Notices:
    def __init__(self) -> None:
        self._queue: deque[str] = deque()
        self._answer = ""
        self._shown_for = 0.0

    def add(self, *texts: str) -> None:
        """For what must be read: each waits its turn."""
        self._queue.extend(text for text in texts if text not in self._queue)

    def answer(self, text: str) -> None:
        """For the reply to a press: it is shown at once, in place of the last such reply."""
        for stale in {self._answer, text}.intersection(self._queue):
            self._queue.remove(stale)
        self._queue.appendleft(text)
        self._answer, self._shown_for = text, _SEEN_SECONDS  # so the next press clears it

    def update(self, seconds: float) -> None:
        if self._queue:
            self._shown_for += seconds
            if self._shown_for >= theme.NOTICE:
                self._dismiss()

    def hurry(self) -> None:
        """The player is getting on with things: a notice that has been seen can go."""
        if self._shown_for >= _SEEN_SECONDS:
            self._dismiss()

    def _dismiss(self) -> None:
        self._queue.popleft()
        self._shown_for = 0.0

    def draw(self, canvas: Canvas) -> None:
        if not self._queue:
            return
        text, room = self._queue[0], min(canvas.width - 80, 880)
        lines = canvas.art.fonts.wrap(text, theme.SMALL, room)[:_MOST_LINES]
        width = max(canvas.art.fonts.width(line, theme.SMALL) for line in lines)
        height = len(lines) * theme.SMALL.size * theme.LINE_SPACING + 10
        box = _place(canvas, width + 40, height)
        canvas.frame(box, theme.DIALOG._replace(radius=12))
        canvas.paragraph(text, box._replace(width=room), theme.SMALL)


def _place(canvas: Canvas, width: float, height: float) -> Box:
    """Above the strip if that is free, or on a board, whose headline matters. Else at the top."""
    low = Box(0, arena(canvas).buttons.y + 8, width, height)
    has_board = any(control.kind is Kind.CELL for control in canvas.controls)
    taken = [each.box for each in canvas.labels] + [each.box for each in canvas.controls]
    if has_board or not any(low.overlaps(box) for box in taken):
        return low
    return low._replace(y=12 + (height - canvas.height) / 2)
