"""Buttons, and the rows and tiles that settings are made of."""

from collections.abc import Callable, Sequence
from typing import Any

from game.match.options import Option
from game.ui import theme
from game.ui.controls import Choice, Control, Kind
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.theme import Frame, Ink, Type
from game.ui.widgets.people import draw_name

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


def arrow_button(canvas: Canvas, control: Control, direction: str) -> None:
    canvas.icon(direction, control.box.x, control.box.y, 20, plate(canvas, control))


def text_width(canvas: Canvas, text: str) -> float:
    """The least that a label needs on one line."""
    return canvas.art.fonts.width(text, theme.LABEL._replace(size=theme.SMALL.size))


def heading(canvas: Canvas, text: str, y: float = -312) -> None:
    canvas.text(text.upper(), 0, y, theme.HEADLINE, Ink.X)


def link_row(canvas: Canvas, box: Box, choice: Choice, value: str = "") -> None:
    """A row that opens another screen."""
    ink = choice_plate(canvas, box, choice)
    canvas.text(choice.label, box.left + _INSET, box.y, ink=ink, align=LEFT)
    room = box.width - canvas.art.fonts.width(choice.label, theme.BODY) - 4 * _INSET
    canvas.text(value, box.right - 2 * _INSET, box.y, ink=Ink.X, align=RIGHT, room=room)
    canvas.icon("right", box.right - _INSET, box.y, 16, Ink.QUIET)


def draw_switch(canvas: Canvas, x: float, y: float, on: bool) -> None:
    ink, track = Ink.X if on else Ink.QUIET, Box(x, y, 52, 26)
    canvas.frame(track, Frame(ink, stroke=2, radius=13))
    canvas.icon("dot" if on else "ring", x + (13 if on else -13), y, 18, ink)


def tile(canvas: Canvas, control: Control, label: str, value: str, margin: float = 8) -> Ink:
    """A value under its label."""
    ink, (x, y, width, _height) = plate(canvas, control), control.box
    canvas.text(label, x, y - 14, theme.SMALL, Ink.QUIET, room=width - 16)
    canvas.text(value, x, y + 14, theme.LABEL, Ink.X, room=width - 2 * margin)
    return ink


def stepper_tile(
    canvas: Canvas, box: Box, id_: str, option: Option, pick: Callable[[Any], object]
) -> None:
    """Its value stands between two arrows. Choosing it goes to the next, and round.

    Tiles stand side by side, so Left and Right are left to move the focus.
    """

    def click(x: float) -> None:
        pick(option.stepped(-1 if x < box.left + box.width / 4 else 1))

    control = Control(id_, box, lambda: pick(option.stepped(1)), click=click)
    ink = tile(canvas, control, option.label, option.values[option.current], 1.6 * _INSET)
    canvas.icon("left", box.left + _INSET, box.y + 14, 16, ink)
    canvas.icon("right", box.right - _INSET, box.y + 14, 16, ink)
