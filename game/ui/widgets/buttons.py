"""Buttons, and the rows and tiles that settings are made of."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from game.ui import theme
from game.ui.controls import Choice, Control, Kind
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import Frame, Ink, Type

T = TypeVar("T")

_INSET = 22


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


def draw_switch(canvas: Canvas, x: float, y: float, on: bool) -> Box:
    ink, track = Ink.X if on else Ink.QUIET, Box(x, y, 52, 26)
    canvas.frame(track, Frame(ink, stroke=2, radius=13))
    canvas.icon("dot" if on else "ring", x + (13 if on else -13), y, 18, ink)
    return track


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
