"""Buttons, and the rows and tiles that settings are made of."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from game.ui import theme
from game.ui.controls import Choice, Control, Kind
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import Frame, Ink, Type
from game.ui.widgets.people import draw_name

T = TypeVar("T")

_INSET = 22


def plate(canvas: Canvas, control: Control) -> Ink:
    """Adds a control with the frame that shows its focus. Returns the ink for its label."""
    lit = canvas.add(control)
    focused = control.id == canvas.focus
    hovered = theme.PANEL._replace(ink=Ink.TEXT, fill=Ink.PANEL_LIT)
    canvas.frame(control.box, theme.FOCUSED if focused else hovered if lit else theme.PANEL)
    return Ink.O if focused else Ink.TEXT


def choice_plate(canvas: Canvas, box: Box, choice: Choice, kind: Kind = Kind.BUTTON) -> Ink:
    """One that is done has a tick, and is green."""
    ink = plate(canvas, Control(choice.id, box, choice.press, kind))
    if not choice.is_done:
        return ink
    canvas.frame(box, theme.DONE if choice.id == canvas.focus else Frame(Ink.GOOD))
    canvas.frame(Box(box.right - 8, box.top + 4, 26, 26), Frame(Ink.GOOD, radius=13))
    canvas.icon("tick", box.right - 8, box.top + 4, 15, Ink.GOOD)
    return Ink.GOOD


def button(
    canvas: Canvas, box: Box, choice: Choice, style: Type = theme.LABEL, kind: Kind = Kind.BUTTON
) -> None:
    ink = choice_plate(canvas, box, choice, kind)
    draw_name(canvas, choice.label, box._replace(width=box.width - 20), style, ink)


def button_row(
    canvas: Canvas, box: Box, choices: Sequence[Choice], kind: Kind = Kind.BUTTON
) -> None:
    """Buttons side by side, at most as wide as the box."""
    needs = [text_width(canvas, each.label) + 24 for each in choices]
    row = box._replace(width=min(box.width, sum(max(270, need + 14) for need in needs)))
    for choice, place in zip(choices, row.shared(needs, 14), strict=True):
        button(canvas, place, choice, kind=kind)


def text_width(canvas: Canvas, text: str) -> float:
    """The least that a label needs on one line."""
    return canvas.art.fonts.width(text, theme.LABEL._replace(size=theme.SMALL.size))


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
