"""Banners for news that belongs to no screen, such as a bad setting or a full disk."""

from collections import deque
from collections.abc import Iterator
from itertools import product

from game.i18n import translated
from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.arena import arena

_MOST_LINES = 4
_SEEN_SECONDS = 2.5
_BANNER = theme.DIALOG._replace(radius=12)
_SLIM = 23  # the height of a banner that shows a line at a time
_SAFE = 0.94  # of the window: a television may crop 3% on each side
_BAND = 130  # at the top and the foot. Between them lie the board and other pictures.
_PADDING = 40
_CORNER_WIDTHS = (380, 280, 200)


class Banners:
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
        """After the screen itself, so that it can keep out of the way of what is there."""
        if not self._queue:
            return
        text = translated(self._queue[0])
        taken = [each.box for each in canvas.labels] + [each.box for each in canvas.controls]
        for box, room in _places(canvas, text):
            if not any(map(box.overlaps, taken)):
                canvas.frame(box, _BANNER)
                canvas.paragraph(text, box._replace(width=room), theme.SMALL)
                return
        self._draw_slim(canvas, text, max(_gaps(canvas, taken), key=lambda gap: gap.width))

    def _draw_slim(self, canvas: Canvas, text: str, gap: Box) -> None:
        """Where no whole banner fits, a long text is shown a line at a time."""
        room = max(gap.width - _PADDING, min(_CORNER_WIDTHS))
        lines = canvas.art.fonts.wrap(text, theme.SMALL, room)[: 2 * _MOST_LINES]
        start = _SEEN_SECONDS if self._queue[0] == self._answer else 0.0
        progress = max(0.0, self._shown_for - start) / (theme.NOTICE - start)
        line = lines[int(progress * len(lines))]
        box = gap._replace(width=canvas.art.fonts.width(line, theme.SMALL) + _PADDING)
        canvas.frame(box, _BANNER._replace(radius=8))
        canvas.text(line, box.x, box.y, theme.SMALL)


def _places(canvas: Canvas, text: str) -> Iterator[tuple[Box, float]]:
    """Above the strip, at the top, then in the corners: each with the width to wrap the text to."""
    fonts, widest = canvas.art.fonts, min(canvas.width * _SAFE - _PADDING, 880)
    for room in (widest, *_CORNER_WIDTHS):
        lines = fonts.wrap(text, theme.SMALL, room)
        if len(lines) > _MOST_LINES and room != widest:
            return
        lines = lines[:_MOST_LINES]
        width = max(fonts.width(line, theme.SMALL) for line in lines) + _PADDING
        height = len(lines) * theme.SMALL.size * theme.LINE_SPACING + 10
        low, high = arena(canvas).buttons.y + 8, (height - canvas.height * _SAFE) / 2
        aside = (canvas.width * _SAFE - width) / 2
        for y, x in product((low, high), (0,) if room == widest else (aside, -aside)):
            yield Box(x, y, width, height), room


def _gaps(canvas: Canvas, taken: list[Box]) -> Iterator[Box]:
    """The free stretches that are one line high, from the top down."""
    safe = Box(0, 0, canvas.width * _SAFE, canvas.height * _SAFE)
    for top in sorted({safe.top, *(box.bottom + 1 for box in taken)}):
        row = Box(0, top + _SLIM / 2, safe.width, _SLIM)
        if safe.top <= top <= safe.bottom - _SLIM and abs(row.y) >= safe.bottom - _BAND:
            left = safe.left
            spans = sorted((box.left, box.right) for box in taken if box.overlaps(row))
            for start, end in [*spans, (safe.right, safe.right)]:
                yield Box((left + start) / 2, row.y, round(start - left), _SLIM)
                left = max(left, end)
