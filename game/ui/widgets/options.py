"""The tiles for a match's options. The less usual ones are behind More."""

from collections.abc import Callable, Sequence
from functools import partial

from game.i18n import pgettext, translated
from game.match.options import Option
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.buttons import stepper_tile, text_width

_ARROWS = 72  # the room that they take in a tile
_WIDEST = 420
_GAP = 12


class OptionTiles:
    def __init__(self, change: Callable[..., object]) -> None:
        """`change` takes a new value by the name of its setting."""
        self._change = change
        self.shows_all = False
        self._touched: set[str] = set()  # these stay, so that no tile vanishes under the pointer
        self._about: dict[str | None, str] = {}

    @property
    def choice(self) -> Choice:
        # Translators: a button that hides or shows the rarer options. 7 letters at most.
        label = pgettext("options", "Less") if self.shows_all else pgettext("options", "More")
        return Choice("more", label, self._flip)

    def about(self, canvas: Canvas) -> str:
        """A line on the tile that has the focus, once the tiles are drawn."""
        return translated(self._about.get(canvas.focus, ""))

    def draw(
        self, canvas: Canvas, row: Box, main: Sequence[Option], more: Sequence[Option]
    ) -> float:
        """In one row, or two in a tall window. Returns their bottom."""
        shown = list(main)
        shown += [o for o in more if self.shows_all or not o.is_usual or o.setting in self._touched]
        self._about = {_id(each): each.about for each in shown}
        for line in [shown[:2], shown[2:]] if canvas.tall and len(shown) > 3 else [shown]:
            self._draw_row(canvas, row._replace(width=min(row.width, _WIDEST * len(line))), line)
            row = row.below(_GAP)
        return row.top - _GAP

    def _draw_row(self, canvas: Canvas, row: Box, line: Sequence[Option]) -> None:
        needs = [_width(canvas, option) for option in line]
        for option, box in zip(line, row.shared(needs, _GAP), strict=True):
            stepper_tile(canvas, box, _id(option), option, partial(self._pick, option))

    def _pick(self, option: Option, value: object) -> None:
        self._touched.add(option.setting)
        self._change(**{option.setting: value})

    def _flip(self) -> None:
        self.shows_all = not self.shows_all
        self._touched.clear()


def _width(canvas: Canvas, option: Option) -> float:
    """The least that its tile needs, for its label and for each of its values."""
    values = (_ARROWS + text_width(canvas, each) for each in option.values.values())
    return max(16 + text_width(canvas, option.label), *values)


def _id(option: Option) -> str:
    return f"option {option.setting}"
