"""The strip along the bottom: what can be done now, each entry also a button."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.ui import theme
from game.ui.controls import Control, Kind, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import LEFT, Canvas
from game.ui.render.fonts import Fonts
from game.ui.theme import Ink

_HEIGHT = 36
_PADDING = 10  # inside an entry, and around its key
_GAP = 8
_FROM_EDGE = 36  # to its middle: televisions crop the outer 3%
_LIT = theme.FOCUSED._replace(stroke=2, radius=10, glow=6)


class _Entry(NamedTuple):
    name: str
    key: str
    label: str


def draw_strip(canvas: Canvas, prompts: Sequence[Prompt], caption: Callable[[Action], str]) -> None:
    """A prompt with no label is left out, as where a button does the same. Its key still works."""
    shown = {_name(each.action): each for each in prompts if each.label}
    entries = tuple(_Entry(name, caption(each.action), each.label) for name, each in shown.items())
    for entry, box in _arrange(entries, canvas.art.fonts, canvas.width, canvas.height):
        lit = canvas.add(Control(entry.name, box, shown[entry.name].press, Kind.PROMPT))
        _draw_entry(canvas, box, entry, lit)


def _name(action: Action) -> str:
    return f"strip:{action.value}"


@lru_cache(maxsize=1)
def _arrange(
    entries: tuple[_Entry, ...], fonts: Fonts, width: float, height: float
) -> list[tuple[_Entry, Box]]:
    def overflows(row: Sequence[_Entry]) -> bool:
        return _row_width(fonts, row) > width - 16

    rows = [list(entries)]
    if overflows(entries) and height > width:
        half = len(entries) // 2
        rows = [rows[0][:half], rows[0][half:]]
    elif overflows(entries):  # leave out the most obvious one
        rows = [[entry for entry in entries if entry.name != _name(Action.CHOOSE)]]
    placed: list[tuple[_Entry, Box]] = []
    for number, row in enumerate(rows, start=1):
        for longest in sorted(row, key=lambda entry: -len(entry.key)):
            if overflows(row):  # keys were rebound to long names
                row[row.index(longest)] = longest._replace(key="")
        y = height / 2 - _FROM_EDGE - (len(rows) - number) * (_HEIGHT + 4)
        widths = [_row_width(fonts, [entry]) for entry in row]
        placed += zip(row, Box(0, y, width, _HEIGHT).packed(widths, _GAP), strict=True)
    return placed


def _cap_width(fonts: Fonts, key: str) -> float:
    return fonts.width(key, theme.SMALL) + 1.7 * _PADDING


def _row_width(fonts: Fonts, row: Sequence[_Entry]) -> float:
    labels = sum(fonts.width(entry.label, theme.SMALL) + 2 * _PADDING for entry in row)
    keys = sum(_cap_width(fonts, entry.key) + _GAP for entry in row if entry.key)
    return labels + keys + _GAP * (len(row) - 1)


def _draw_entry(canvas: Canvas, box: Box, entry: _Entry, lit: bool) -> None:
    if lit:
        canvas.frame(box, _LIT)
    left = box.left + _PADDING
    if entry.key:
        width = _cap_width(canvas.art.fonts, entry.key)
        cap = Box(left + width / 2, box.y, width, 28)
        canvas.frame(cap, theme.KEYCAP)
        canvas.text(entry.key, cap.x, cap.y, theme.SMALL)
        left = cap.right + _GAP
    canvas.text(entry.label, left, box.y, theme.SMALL, Ink.O if lit else Ink.QUIET, align=LEFT)
