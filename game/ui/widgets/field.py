"""A one-line text field."""

from collections.abc import Callable

from game.ui import theme
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.theme import Ink


class Field:
    def __init__(self, text: str, limit: int, mask: Callable[[str], str] = str) -> None:
        """`mask` gives what to show in place of a text that holds a secret."""
        self.text = text
        self.limit = limit
        self._mask = mask
        self._selected = bool(text)  # what it opens with is replaced by the first key

    def type(self, text: str) -> str:
        """Returns a complaint if it overflows. Line ends and invisible characters are dropped."""
        start = "" if self._selected else self.text
        spaced = (" " if c.isspace() else c for c in text[: 4 * self.limit + 1])
        whole = start + "".join(filter(str.isprintable, spaced))
        self.text, self._selected = whole[: self.limit], False
        return "" if len(whole) <= self.limit else f"There is room for {self.limit} characters."

    def paste(self, text: str) -> str:
        return self.type(text.strip())

    def erase(self) -> None:
        self.text, self._selected = "" if self._selected else self.text[:-1], False

    def draw(self, canvas: Canvas, box: Box, placeholder: str = "", caret: bool = True) -> None:
        """A long text shows its end, where the typing is."""
        shown, room, fonts = self._mask(self.text), box.width - 44, canvas.art.fonts
        style = theme.MENU if fonts.width(shown, theme.MENU) <= room else theme.SMALL
        while fonts.width(shown, style) > room:
            shown = "…" + shown[max(2, len(shown) // 16) :]
        if self._selected:
            highlight = Box(box.x, box.y, fonts.width(shown, style) + 12, box.height - 18)
            canvas.block(highlight, Ink.GRID, alpha=0.4)
        if shown or caret:
            end = canvas.text(shown, box.x, box.y, style, room=room).right
            if caret and not self._selected:
                canvas.block(Box(end + 4, box.y, 2.5, 30), Ink.O)
        else:
            canvas.text(placeholder, box.x, box.y, theme.LABEL, Ink.QUIET)
