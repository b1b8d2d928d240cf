"""A one-line text field."""

from collections.abc import Callable

from game.i18n import NN_
from game.match.graphemes import graphemes, is_emoji, printable, shorten
from game.ui import theme
from game.ui.geometry import Box
from game.ui.input.input_method import place_candidates
from game.ui.render.canvas import Canvas
from game.ui.theme import Ink


class Field:
    def __init__(self, text: str, limit: int, mask: Callable[[str], str] = str) -> None:
        """`mask` gives what to show in place of a text that holds a secret."""
        self.text = text
        self.limit = limit
        self.composition = ""  # what an input method has yet to confirm
        self.problem = ""  # with the text or the last key, still to be translated
        self._mask = mask
        self._selected = bool(text)  # what it opens with is replaced by the first key

    @property
    def value(self) -> str:
        """All that shows. A mouse can confirm the field before the input method has."""
        whole = self._with(self.composition) if self.composition else self.text
        return shorten(whole, self.limit)

    def type(self, text: str) -> None:
        """Line ends and control characters are dropped."""
        whole = self._with(text)
        self.text, self._selected, self.problem = shorten(whole, self.limit), False, ""
        if len(whole) > self.limit:
            self.problem = NN_(
                "There is only room for {count} character.",
                "There is only room for {count} characters.",
                self.limit,
            )

    def _with(self, text: str) -> str:
        spaced = "".join(" " if c.isspace() else c for c in text[: 4 * self.limit + 1])
        return printable(("" if self._selected else self.text) + spaced)

    def erase(self) -> None:
        """An emoji goes whole, and a letter's marks one by one."""
        last = graphemes(self.text)[-1] if self.text else " "
        kept = self.text[: -len(last) if is_emoji(last) else -1]
        self.text, self._selected = "" if self._selected else kept, False
        self.problem = ""

    def draw(self, canvas: Canvas, box: Box, placeholder: str = "", caret: bool = True) -> None:
        """A long text shows its end, where the typing is."""
        selected = self._selected and not self.composition
        kept = "" if self._selected and self.composition else self.text
        shown, room, fonts = self._mask(kept + self.composition), box.width - 44, canvas.art.fonts
        style = theme.MENU if fonts.width(shown, theme.MENU) <= room else theme.SMALL
        while fonts.width(shown, style) > room:
            shown = "…" + shown[max(2, len(shown) // 16) :]
        if selected:
            highlight = Box(box.x, box.y, fonts.width(shown, style) + 12, box.height - 18)
            canvas.block(highlight, Ink.GRID, alpha=0.4)
        if not (shown or caret):
            canvas.text(placeholder, box.x, box.y, theme.LABEL, Ink.QUIET)
            return
        end = canvas.text(shown, box.x, box.y, style, room=room).right
        if self.composition:
            width = fonts.width(shown[-len(self.composition) :], style)
            canvas.block(Box(end - width / 2, box.y + 19, width, 2), Ink.O)
        if caret and not selected:
            canvas.block(Box(end + 4, box.y, 2.5, 30), Ink.O)
        if caret:
            left, top = canvas.to_pixels(box.x, box.top)
            place_candidates((left, top, 1, round(box.height * canvas.art.unit)))
