"""Buttons, and the rows that settings are made of."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from game.ui import theme
from game.ui.controls import Choice, Control, Kind
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import Frame, Ink, Type

T = TypeVar("T")

_INSET = 22
_STEPPER_WIDTH = 270


def plate(canvas: Canvas, control: Control) -> Ink:
    """Adds a control with the frame that shows its focus. Returns the ink for its label."""
    lit = canvas.add(control)
    focused = control.id == canvas.focus
    hovered = theme.PANEL._replace(ink=Ink.TEXT, fill=Ink.PANEL_LIT)
    canvas.frame(control.box, theme.FOCUSED if focused else hovered if lit else theme.PANEL)
    return Ink.O if focused else Ink.TEXT


def button(
    canvas: Canvas, box: Box, choice: Choice, style: Type = theme.LABEL, kind: Kind = Kind.BUTTON
) -> None:
    ink = plate(canvas, Control(choice.id, box, choice.press, kind))
    canvas.text(choice.label, box.x, box.y, style, ink, room=box.width - 20)


def button_row(
    canvas: Canvas, box: Box, choices: Sequence[Choice], kind: Kind = Kind.BUTTON
) -> None:
    """Buttons side by side, at most as wide as the box."""
    if choices:
        box = box._replace(width=min(box.width, 270 * len(choices)))
        for choice, place in zip(choices, box.columns(len(choices), 14), strict=True):
            button(canvas, place, choice, kind=kind)


def heading(canvas: Canvas, text: str, y: float = -312) -> None:
    canvas.text(text.upper(), 0, y, theme.HEADLINE, Ink.X)


def link_row(canvas: Canvas, box: Box, choice: Choice, value: str) -> None:
    """A row that opens another screen."""
    _row(canvas, choice.label, Control(choice.id, box, choice.press))
    room = box.width - canvas.art.fonts.width(choice.label, theme.BODY) - 4 * _INSET
    canvas.text(value, box.right - 2 * _INSET, box.y, ink=Ink.X, align=RIGHT, room=room)
    canvas.icon("right", box.right - _INSET, box.y, 16, Ink.QUIET)


def switch_row(canvas: Canvas, box: Box, flip: Choice, on: bool) -> None:
    _row(canvas, flip.label, Control(flip.id, box, flip.press, adjust=lambda _: flip.press()))
    ink = Ink.X if on else Ink.QUIET
    track = Box(box.right - _INSET - 22, box.y, 52, 26)
    canvas.frame(track, Frame(ink, stroke=2, radius=13))
    canvas.icon("dot" if on else "ring", track.x + (13 if on else -13), box.y, 18, ink)
    canvas.text("On" if on else "Off", track.left - 14, box.y, ink=ink, align=RIGHT)


def stepper_row(
    canvas: Canvas,
    box: Box,
    id_: str,
    label: str,
    options: Sequence[T],
    current: T,
    describe: Callable[[T], str],
    pick: Callable[[T], object],
) -> None:
    """A value between two arrows, which stop at the ends. Choosing the row goes round."""
    if current not in options:  # set by hand, or on the command line
        options = [*options, current]
    index = options.index(current)
    value = Box(box.right - _STEPPER_WIDTH / 2, box.y, _STEPPER_WIDTH, box.height)

    def adjust(step: int) -> None:
        pick(options[min(len(options) - 1, max(0, index + step))])

    def cycle() -> None:
        pick(options[(index + 1) % len(options)])

    def click(x: float) -> None:
        if x < value.left - _INSET:
            cycle()
        else:
            adjust(-1 if x < value.x else 1)

    _row(canvas, label, Control(id_, box, cycle, adjust=adjust, click=click))
    canvas.text(describe(current), value.x, box.y, ink=Ink.X, room=value.width - 4 * _INSET)
    canvas.icon("left", value.left + _INSET, box.y, 18, Ink.TEXT if index else Ink.EDGE)
    more = index < len(options) - 1
    canvas.icon("right", value.right - _INSET, box.y, 18, Ink.TEXT if more else Ink.EDGE)


def stepper_tile(
    canvas: Canvas,
    box: Box,
    id_: str,
    label: str,
    options: Mapping[T, str],
    current: T,
    pick: Callable[[T], object],
) -> None:
    """A value under its label, between two arrows. Choosing it goes to the next, and round.

    Tiles stand side by side, so Left and Right are left to move the focus.
    """
    values = list(options)

    def step(by: int) -> None:
        pick(values[(values.index(current) + by) % len(values)])

    def click(x: float) -> None:
        step(-1 if x < box.left + box.width / 4 else 1)

    ink = plate(canvas, Control(id_, box, lambda: step(1), click=click))
    room = box.width - 3.2 * _INSET
    canvas.text(label, box.x, box.y - 14, theme.SMALL, Ink.QUIET, room=box.width - 16)
    canvas.text(options[current], box.x, box.y + 14, theme.LABEL, Ink.X, room=room)
    canvas.icon("left", box.left + _INSET, box.y + 14, 16, ink)
    canvas.icon("right", box.right - _INSET, box.y + 14, 16, ink)


def _row(canvas: Canvas, label: str, control: Control) -> None:
    ink = plate(canvas, control)
    canvas.text(label, control.box.left + _INSET, control.box.y, ink=ink, align=LEFT)
